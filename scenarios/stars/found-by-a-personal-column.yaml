scenario: No member is found by a column that an erasure would empty
audit: false
steps:
  - model:
      warehouse: w
      dimensions:
        Person: {source: {table: src.Person}, key: Id, scd: 2, columns: {Id: int, Mail: {type: varchar(9), personal: true}}}
      facts:
        Sale: {kind: transaction, deletes: keep, source: {table: src.Sale}, grain: Id, columns: {Id: int}, references: {Person: {by: Mail}}}
  - load: 2024-01-01
    fails: [names a personal column]
