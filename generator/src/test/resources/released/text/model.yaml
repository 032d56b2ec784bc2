# For Babelfish, where the released scripts load text. It has neither CDC nor Change Tracking.
warehouse: old
target: babelfish

dimensions:
  Item:
    source: {table: src.Item}
    key: Id
    scd: 2
    compare: hash
    columns: {Id: int, Label: nvarchar(20), Price: money}
  Shop:
    source: {table: src.Shop, changes: {watermark: Stamp}}
    key: Id
    scd: 2
    compare: hash
    columns: {Id: int, Rent: money}
  Rate:
    source: {table: src.Rate, effective: Since, changes: {watermark: Stamp}}
    key: Id
    scd: 2
    compare: hash
    columns: {Id: int, Label: nvarchar(20)}
facts:
  Sale:
    kind: transaction
    source: {table: src.Sale, changes: {watermark: Stamp}}
    grain: Id
    deletes: keep
    bad_rows: quarantine
    columns: {Id: int, Quantity: tinyint, Paid: money, Note: nvarchar(max)}
    references:
      Item: {from: ItemId, missing: fail}
  Total:
    kind: transaction
    source: {table: src.Part, key: {Id: int}, changes: {watermark: Stamp}}
    grain: Label
    columns:
      Label: nvarchar(20)
      Parts: {type: int, aggregate: count}
      Amount: {type: "decimal(38,2)", aggregate: sum}
