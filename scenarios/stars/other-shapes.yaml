scenario: New tables take big keys from a sequence, XML, NULL references and their own end of time
steps:
  - sql: |
      CREATE TABLE src.Item (Id int, Spec nvarchar(99), At datetime2); INSERT src.Item VALUES (1, N'<a>1</a>', '20230101');
      CREATE TABLE src.Sale (Id int, Item int, At datetime2); INSERT src.Sale VALUES (1, 1, '20230601'), (2, NULL, NULL), (3, 7, '20230602');
  - model:
      warehouse: w
      end_of_time: 2999-12-31
      dimensions:
        Day: {calendar: {from: 2023-01-01, to: 2023-01-02, key: date, date_column: FullDate}}
        Item:
          source: {table: src.Item}
          key: Id
          scd: 2
          compare: hash
          durable_key: true
          without: is_current
          surrogate: {type: bigint, sequence: ItemKeys}
          types: {is_deleted: tinyint}
          columns: {Id: int, Spec: xml}
        Dated: {source: {table: src.Item, effective: At}, key: Id, scd: 2, without: is_current, columns: {Id: int, Spec: xml}}
      facts:
        Sale:
          kind: timespan
          deletes: remove
          source: {table: src.Sale}
          grain: Id
          surrogate: int
          without: is_current
          foreign_keys: true
          columns: {Id: int}
          references:
            Item: {from: Item, nullable: true}
            Dated: {from: Item, as_of: {from: At}, missing: unknown, nullable: true}
            Day: {from: At}
  - load: 2024-01-01
  - sql: UPDATE src.Item SET Spec = N'<a>2</a>', At = '20230701'; INSERT src.Item VALUES (7, NULL, '20230101'); UPDATE src.Sale SET Item = NULL WHERE Id = 1;
  - load: 2024-01-02
  - load: 2024-01-03
  - expect: SELECT ItemKey, ItemDurableKey, CAST(Spec AS nvarchar(99)), ValidTo FROM dw.DimItem WHERE ItemKey > 0 ORDER BY 1
    rows: [[1, 1, <a>1</a>, 2024-01-02], [2, 2, null, 2999-12-31], [3, 1, <a>2</a>, 2999-12-31]]
  - expect: SELECT Id, CAST(Spec AS nvarchar(99)), ValidTo FROM dw.DimDated WHERE Id > 0 ORDER BY Id, ValidTo
    rows: [[1, <a>1</a>, 2023-07-01], [1, <a>2</a>, 2999-12-31], [7, null, 2999-12-31]]
  - expect: |
      SELECT f.Id, ItemKey, ItemDurableKey, SIGN(DatedKey), d.[Day], ValidTo
      FROM dw.FactSale AS f LEFT JOIN dw.DimDay AS d ON d.FullDate = f.DayKey ORDER BY f.Id, SaleKey
    rows: [[1, 1, 1, 1, 1, 2024-01-02], [1, null, null, null, 1, 2999-12-31], [2, null, null, null, null, 2999-12-31], [3, 2, 2, 1, 2, 2999-12-31]]
  - sql: EXEC etl.Undo;
  - expect: SELECT (SELECT COUNT(*) FROM dw.DimDatedCurrent), (SELECT COUNT(*) FROM dw.FactSaleCurrent WHERE DatedKey IS NULL)
    rows: [[1, 2]]
