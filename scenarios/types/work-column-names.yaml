scenario: A column may have the name of a work column that is not reserved
steps:
  - sql: |
      CREATE TABLE src.Odd (
        _IsFull int NOT NULL PRIMARY KEY, _At int DEFAULT 5, _BadKey int DEFAULT 5, _Before int DEFAULT 5, _Copies
          int DEFAULT 5, _Differs int DEFAULT 5, _Event int DEFAULT 5, _Hash int DEFAULT 5, _IsGone int DEFAULT 5,
          _Mark int DEFAULT 5, _Max int DEFAULT 5, _Min int DEFAULT 5, _Offers int DEFAULT 5, _Query int DEFAULT 5,
          _Survivor int DEFAULT 5,
        Fixed int DEFAULT 1, Dated datetime2 DEFAULT '2024-01-01',
        Since datetime2 GENERATED ALWAYS AS ROW START, Till datetime2 GENERATED ALWAYS AS ROW END,
        PERIOD FOR SYSTEM_TIME (Since, Till)) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = src.OddHistory));
      INSERT src.Odd (_IsFull) VALUES (1), (2);
      EXEC sys.sp_cdc_enable_db;
      EXEC sys.sp_cdc_enable_table @source_schema = N'src', @source_name = N'Odd', @role_name = NULL;
  - model:
      warehouse: w
      systems: {far: {remote: true}}
      dimensions:
        Scanned:
          source: {table: src.Odd}
          key: _IsFull
          scd: 1
          columns: {_IsFull: int, _At: int, _BadKey: int, _Before: int, _Copies: int, _Differs: int, _Event: int,
                   _Hash: int, _IsGone: int, _Mark: int, _Max: int, _Min: int, _Offers: int, _Query: int, _Survivor:
                   int, Fixed: {type: int, scd: 0}}
        Far:
          source: {system: far, table: src.Odd}
          key: _IsFull
          scd: 1
          compare: hash
          columns: {_IsFull: int, _At: int, _BadKey: int, _Before: int, _Copies: int, _Differs: int, _Event: int,
                   _Hash: int, _IsGone: int, _Mark: int, _Max: int, _Min: int, _Offers: int, _Query: int, _Survivor:
                   int}
        Kept:
          source: {table: src.Odd, changes: temporal}
          key: _IsFull
          scd: 1
          columns: {_IsFull: int, _At: int, _BadKey: int, _Before: int, _Copies: int, _Differs: int, _Event: int,
                   _Hash: int, _IsGone: int, _Mark: int, _Max: int, _Min: int, _Offers: int, _Query: int, _Survivor:
                   int}
        Captured:
          source: {table: src.Odd, changes: cdc}
          key: _IsFull
          scd: 1
          bad_rows: quarantine
          columns: {_IsFull: int, _At: int, _BadKey: int, _Before: int, _Copies: int, _Differs: int, _Event: int,
                   _Hash: int, _IsGone: int, _Mark: int, _Max: int, _Min: int, _Offers: int, _Query: int, _Survivor:
                   int}
        Dated:
          source: {table: src.Odd, effective: Dated}
          key: _IsFull
          scd: 2
          deletes: keep
          columns: {_IsFull: int, _At: int, _BadKey: int, _Before: int, _Copies: int, _Differs: int, _Event: int,
                   _Hash: int, _IsGone: int, _Mark: int, _Max: int, _Min: int, _Offers: int, _Query: int, _Survivor:
                   int}
      facts:
        Odd:
          kind: transaction
          source: {query: SELECT * FROM src.Odd}
          grain: _IsFull
          deletes: remove
          bad_rows: quarantine
          columns: {_IsFull: int, _At: int, _BadKey: int, _Before: int, _Copies: int, _Differs: int, _Event: int,
                   _Hash: int, _IsGone: int, _Mark: int, _Max: int, _Min: int, _Offers: int, _Query: int, _Survivor:
                   int}
  - load: now
  - sql: UPDATE src.Odd SET _At = 6, _Copies = 7, Fixed = 2 WHERE _IsFull = 2;
  - load: now
  - expect: |
      SELECT _IsFull, _At, _BadKey, _Copies, _Differs, _Offers, COUNT(*)
      FROM (SELECT _IsFull, _At, _BadKey, _Copies, _Differs, _Offers FROM dw.DimScanned
            UNION ALL SELECT _IsFull, _At, _BadKey, _Copies, _Differs, _Offers FROM dw.DimFar
            UNION ALL SELECT _IsFull, _At, _BadKey, _Copies, _Differs, _Offers FROM dw.DimKept
            UNION ALL SELECT _IsFull, _At, _BadKey, _Copies, _Differs, _Offers FROM dw.DimCaptured
            UNION ALL SELECT _IsFull, _At, _BadKey, _Copies, _Differs, _Offers FROM dw.DimDated
            UNION ALL SELECT _IsFull, _At, _BadKey, _Copies, _Differs, _Offers FROM dw.FactOdd) AS t
      WHERE _IsFull > 0 GROUP BY _IsFull, _At, _BadKey, _Copies, _Differs, _Offers ORDER BY _IsFull
    rows: [[1, 5, 5, 5, 5, 5, 6], [2, 6, 5, 7, 5, 5, 6]]
