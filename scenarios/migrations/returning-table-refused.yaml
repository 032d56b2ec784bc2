scenario: A table cannot shed its history or change its references by leaving, unless it is dropped
steps:
  - sql: |
      CREATE TABLE src.C (Id int, Town varchar(10)); INSERT src.C VALUES (1, 'Oslo');
      CREATE TABLE src.S (K int, Id int); INSERT src.S VALUES (1, 1);
  - model:
      warehouse: w
      dimensions:
        C: &c {source: {table: src.C}, key: Id, scd: 2, columns: {Id: int, Town: varchar(10)}}
        A: &a {source: {table: src.C}, key: Id, scd: 1, columns: {Id: int}}
        B: *a
      facts:
        S: &s {kind: transaction, source: {table: src.S}, deletes: remove, grain: K, columns: {K: int}, references: {Owner: {dimension: A}}}
  - load: 2024-01-01
  - sql: UPDATE src.C SET Town = 'Bergen';
  - load: 2024-02-01
  - model: {warehouse: w, dimensions: &rest {A: *a, B: *a}, facts: {S: &bare {<<: *s, references: {}}}}
  - load: 2024-03-01
  - model: {warehouse: w, dimensions: *rest, facts: {S: {<<: *s, references: {Owner: {dimension: B}}}}}
  - load: 2024-04-01
    fails: [refused, Owner, another table]
  - model: {warehouse: w, dimensions: *rest, facts: {S: {<<: *s, references: {Holder: {dimension: B, column: OwnerKey}}}}}
  - load: 2024-04-01
    fails: [refused, Holder, another table]
  - model: {warehouse: w, dimensions: {A: *a, B: *a, C: {<<: *c, scd: 1}}, facts: {S: *bare}}
  - load: 2024-04-01
    fails: [refused, Town, drop dw.DimC]
  - expect: SELECT Town FROM dw.DimC WHERE Id = 1 ORDER BY ValidFrom
    rows: [[Oslo], [Bergen]]
  - sql: DROP TABLE dw.DimC;
  - load: 2024-04-01
  - expect: SELECT Town FROM dw.DimC WHERE Id = 1
    rows: [[Bergen]]
