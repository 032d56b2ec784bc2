scenario: A migration gives a key a stricter collation, and refuses to take it back
needs: [sqlserver]
steps:
  - sql: |
      CREATE TABLE src.Term (Code varchar(5) COLLATE Latin1_General_BIN2 NOT NULL PRIMARY KEY, Label varchar(9));
      CREATE TABLE src.Rate (Id int NOT NULL, Code varchar(5) COLLATE Latin1_General_BIN2, Since date);
      INSERT src.Term VALUES ('qa', 'low');
      INSERT src.Rate VALUES (1, 'qa', '2023-01-01');
  - model:
      warehouse: w
      dimensions:
        Term: {source: {table: src.Term}, key: Code, scd: 2, columns: {Code: varchar(5), Label: varchar(9)}}
        Rate: {source: {table: src.Rate, effective: Since}, key: Id, scd: 2, columns: {Id: int}, references: {Term: {from: Code}}}
      facts:
        Use: {kind: transaction, source: {table: src.Rate}, grain: Id, deletes: remove, columns: {Id: int}, references: {Term: {from: Code}}}
  - load: 2024-01-01
  - sql: |
      INSERT src.Term VALUES ('QA', 'high');
      INSERT src.Rate VALUES (2, 'QA', '2023-01-01');
  - model:
      warehouse: w
      dimensions:
        Term: {source: {table: src.Term}, key: Code, scd: 2, columns: {Code: {type: varchar(5), collation: Latin1_General_BIN2}, Label: varchar(9)}}
        Rate: {source: {table: src.Rate, effective: Since}, key: Id, scd: 2, columns: {Id: int}, references: {Term: {from: Code}}}
      facts:
        Use: {kind: transaction, source: {table: src.Rate}, grain: Id, deletes: remove, columns: {Id: int}, references: {Term: {from: Code}}}
  - load: 2024-01-02
  - expect: |
      SELECT f.Id, t.Label, u.Label
      FROM dw.FactUse f JOIN dw.DimTerm t ON t.TermKey = f.TermKey
      JOIN dw.DimRate r ON r.Id = f.Id JOIN dw.DimTerm u ON u.TermKey = r.TermKey ORDER BY f.Id
    rows: [[1, low, low], [2, high, high]]
  - model:
      warehouse: w
      dimensions:
        Term: {source: {table: src.Term}, key: Code, scd: 2, columns: {Code: varchar(5), Label: varchar(9)}}
        Rate: {source: {table: src.Rate, effective: Since}, key: Id, scd: 2, columns: {Id: int}, references: {Term: {from: Code}}}
      facts:
        Use: {kind: transaction, source: {table: src.Rate}, grain: Id, deletes: remove, columns: {Id: int}, references: {Term: {from: Code}}}
  - load: 2024-01-03
    fails: [collation, stricter]
