# For the sandbox. It has no text, on which the released scripts raise error 468.
warehouse: old

dimensions:
  Item:
    source: {table: src.Item}
    key: Id
    scd: 2
    compare: hash
    columns: {Id: int, Label: int, Price: money}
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
    columns: {Id: int, Label: int}
  Account:
    source: {table: src.Account, changes: cdc}
    key: Id
    scd: 2
    compare: hash
    columns: {Id: int, Credit: money}
facts:
  Sale:
    kind: transaction
    source: {table: src.Sale, changes: change_tracking}
    grain: Id
    deletes: remove
    bad_rows: quarantine
    columns: {Id: int, Quantity: tinyint, Paid: money, Note: int}
    references:
      Item: {from: ItemId, missing: fail}
  Total:
    kind: transaction
    source: {table: src.Part, key: {Id: int}, changes: {watermark: Stamp}}
    grain: Label
    columns:
      Label: int
      Parts: {type: int, aggregate: count}
      Amount: {type: "decimal(38,2)", aggregate: sum}
