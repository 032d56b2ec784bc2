warehouse: w
dimensions:
  Customer:
    source: {table: A}
    key: [Company, Id]
    scd: 2
    columns: {Company: int, Id: int}
    references:
      Clerk: {missing: fail}
      Store: {scd: 3, as_of: Id}
  Clerk: {source: {table: A}, key: Id, scd: 1, columns: {Id: int}, references: {Customer: Customer}}
  Store: {external: true, key: Id, columns: {Id: int}}
facts:
  Sale:
    kind: transaction
    source: {table: A}
    deletes: keep
    grain: [Id, Stor]
    columns: {Id: int, SoldAt: date}
    references:
      Buyer: {dimension: Custmer}
      Payer: {dimension: Customer, from: PayerId}
      Broken: {dimension: Customer, from: [Company, "(Id"]}
      Store: {missing: infer, scd: 1}
      Clerk: {as_of: SoldOn}
