warehouse: shop
dimensions:
  Customer:
    adopt: true
    table: dbo.DimCustomer
    source: {table: src.Customer}
    key: Id
    scd: 1
    columns: {Id: int, Town: nvarchar(20)}
  Tier: {external: true, table: dbo.DimTier, key: Tier, columns: {Tier: int}}
facts:
  Visit:
    kind: timespan
    source: {table: src.Customer}
    grain: Id
    deletes: remove
    foreign_keys: true
    columns: {Id: int}
    references: {Customer: {from: Id}, Tier: {from: Tier}}
