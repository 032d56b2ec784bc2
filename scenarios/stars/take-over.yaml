scenario: Tables in the shape of WideWorldImportersDW are adopted as they are, and go on loading
steps:
  - sql: |
      CREATE SCHEMA Dimension;
      GO
      CREATE SCHEMA Fact;
      GO
      CREATE SCHEMA Sequences;
      GO
      CREATE SEQUENCE Sequences.CityKey AS int START WITH 12 INCREMENT BY 1;
      CREATE SEQUENCE Sequences.StockItemKey AS int START WITH 22 INCREMENT BY 1;
      CREATE PARTITION FUNCTION PF_Date (date) AS RANGE RIGHT FOR VALUES ('2016-01-01', '2017-01-01');
      CREATE PARTITION SCHEME PS_Date AS PARTITION PF_Date ALL TO ([PRIMARY]);
      GO
      CREATE TABLE Dimension.[Date] ([Date] date NOT NULL PRIMARY KEY, [Day Number] int NOT NULL, [Month] nvarchar(10) NOT NULL);
      CREATE TABLE Dimension.City (
          [City Key] int NOT NULL DEFAULT (NEXT VALUE FOR Sequences.CityKey) PRIMARY KEY, [WWI City ID] int NOT NULL,
          City nvarchar(50) NOT NULL, Location geography NULL,
          [Valid From] datetime2 NOT NULL, [Valid To] datetime2 NOT NULL, [Lineage Key] int NOT NULL);
      CREATE TABLE Dimension.[Stock Item] (
          [Stock Item Key] int NOT NULL DEFAULT (NEXT VALUE FOR Sequences.StockItemKey) PRIMARY KEY,
          [WWI Stock Item ID] int NOT NULL, [Stock Item] nvarchar(100) NOT NULL,
          [Valid From] datetime2 NOT NULL, [Valid To] datetime2 NOT NULL, [Lineage Key] int NOT NULL);
      CREATE TABLE Fact.Sale (
          [Sale Key] bigint IDENTITY(1, 1) NOT NULL, [City Key] int NULL REFERENCES Dimension.City ([City Key]),
          [Stock Item Key] int NOT NULL REFERENCES Dimension.[Stock Item] ([Stock Item Key]),
          [Invoice Date Key] date NOT NULL REFERENCES Dimension.[Date] ([Date]),
          [Delivery Date Key] date NULL REFERENCES Dimension.[Date] ([Date]),
          [WWI Invoice ID] int NOT NULL, Quantity int NOT NULL, [Lineage Key] int NOT NULL,
          CONSTRAINT PK_Fact_Sale PRIMARY KEY NONCLUSTERED ([Sale Key], [Invoice Date Key]) ON PS_Date ([Invoice Date Key])
      ) ON PS_Date ([Invoice Date Key]);
      CREATE CLUSTERED COLUMNSTORE INDEX CCX_Fact_Sale ON Fact.Sale;
      GO
      DECLARE @End datetime2 = '9999-12-31 23:59:59.9999999';
      INSERT Dimension.[Date] VALUES ('2016-05-02', 2, N'May'), ('2016-05-03', 3, N'May');
      INSERT Dimension.City VALUES (0, 0, N'Unknown', NULL, '2013-01-01', @End, 0),
          (10, 1, N'Bjorgvin', NULL, '2013-01-01', '2015-01-01', 40), (11, 1, N'Bergen', CAST(0xE6100000010C0000000000304E400000000000001540 AS geography), '2015-01-01', @End, 40);
      INSERT Dimension.[Stock Item] VALUES (0, 0, N'Unknown', '2013-01-01', @End, 0),
          (20, 1, N'Umbrella', '2013-01-01', @End, 41), (21, 2, N'Troll', '2013-01-01', @End, 41);
      INSERT Fact.Sale VALUES (11, 20, '2016-05-02', '2016-05-03', 1, 3, 42), (11, 21, '2016-05-02', '2016-05-03', 1, 10, 42),
          (NULL, 20, '2016-05-03', NULL, 2, 1, 42);
      CREATE TABLE src.Cities (CityID int PRIMARY KEY, CityName nvarchar(50), Location geography);
      INSERT src.Cities SELECT 1, City, Location FROM Dimension.City WHERE [City Key] = 11;
      CREATE TABLE src.StockItems (StockItemID int PRIMARY KEY, StockItemName nvarchar(100));
      INSERT src.StockItems VALUES (1, N'Umbrella'), (2, N'Troll');
      CREATE TABLE src.Lines (InvoiceID int, StockItemID int, CityID int, InvoiceDate date, DeliveredAt datetime2, Quantity int, EditedAt datetime2);
      INSERT src.Lines VALUES (1, 1, 1, '2016-05-02', '2016-05-03 09:00', 3, '2016-05-03'), (1, 2, 1, '2016-05-02', '2016-05-03 09:00', 10, '2016-05-03'),
          (2, 1, NULL, '2016-05-03', NULL, 1, '2016-05-03');
  - model:
      warehouse: wwi
      dimensions:
        City:
          table: Dimension.City
          adopt: true
          source: {table: src.Cities}
          key: WWI City ID
          scd: 2
          names: {key: City Key, valid_from: Valid From, valid_to: Valid To, created_load_id: Lineage Key}
          columns: {WWI City ID: {type: int, from: CityID}, Location: varbinary(max)}
  - load: 2016-06-01
    fails:
      - "\n[Dimension].[City]: City Key is not an IDENTITY column; if a sequence numbers it, write `surrogate: {sequence: ...}`.\n"
      - "IsCurrent is missing; write `names: {is_current: ...}`, or `without: is_current`"
      - "Lineage Key is int, not bigint; for a whole number, write `types: {created_load_id: int}`"
      - "Location is geography, not varbinary(max); write `type: geography`"
      - "City is NOT NULL, has no default and is not in the model; add it"
  - model:
      warehouse: wwi
      end_of_time: 9999-12-31 23:59:59.9999999
      names: {key: <Name> Key, valid_from: Valid From, valid_to: Valid To, created_load_id: Lineage Key}
      dimensions:
        Date:
          table: Dimension.Date
          adopt: true
          calendar: {from: 2016-05-01, to: 2016-05-31, key: date, standard_columns: false}
          columns: {Day Number: {type: int, from: Day}, Month: {type: nvarchar(10), from: MonthName}}
        City:
          <<: &adopted {adopt: true, scd: 2, unknown_key: 0, without: is_current, types: &lineage {created_load_id: int}}
          table: Dimension.City
          source: {table: src.Cities}
          key: WWI City ID
          surrogate: {sequence: Sequences.CityKey}
          columns:
            WWI City ID: {type: int, from: CityID}
            City: {type: nvarchar(50), from: CityName, unknown: Unknown}
            Location: geography
        Stock Item:
          <<: *adopted
          table: Dimension.Stock Item
          source: {table: src.StockItems}
          key: WWI Stock Item ID
          surrogate: {sequence: Sequences.StockItemKey}
          columns:
            WWI Stock Item ID: {type: int, from: StockItemID}
            Stock Item: {type: nvarchar(100), from: StockItemName, unknown: Unknown}
      facts:
        Sale:
          table: Fact.Sale
          adopt: true
          kind: transaction
          source: {table: src.Lines, changes: {watermark: EditedAt}}
          grain: [WWI Invoice ID, Stock Item]
          replace_by: WWI Invoice ID
          storage: columnstore
          surrogate: bigint
          types: *lineage
          columns: {WWI Invoice ID: {type: int, from: InvoiceID}, Quantity: int}
          references:
            City: {from: CityID, as_of: {from: InvoiceDate}, nullable: true}
            Stock Item: {from: StockItemID, as_of: {from: InvoiceDate}}
            Invoice Date: {dimension: Date, from: InvoiceDate, required: true}
            Delivery Date: {dimension: Date, from: DeliveredAt}
  - load: 2016-06-01
  - expect: &sales |
      SELECT [Sale Key], [WWI Invoice ID], [City Key], [Stock Item Key], d.[Day Number], [Delivery Date Key], Quantity, SIGN(f.[Lineage Key] - 42)
      FROM Fact.Sale AS f JOIN Dimension.[Date] AS d ON d.[Date] = f.[Invoice Date Key] ORDER BY 1
    rows: &before [[1, 1, 11, 20, 2, 2016-05-03, 3, 0], [2, 1, 11, 21, 2, 2016-05-03, 10, 0], [3, 2, null, 20, 3, null, 1, 0]]
  - expect: &cities SELECT [City Key], City, DATALENGTH(CAST(Location AS varbinary(max))), NULLIF([Valid To], '9999-12-31 23:59:59.9999999'), SIGN([Lineage Key] - 40) FROM Dimension.City WHERE [City Key] > 0 ORDER BY 1
    rows: &old [[10, Bjorgvin, null, 2015-01-01, 0], [11, Bergen, 22, null, 0]]
  - sql: |
      UPDATE src.Cities SET Location = NULL;
      DELETE src.Lines WHERE StockItemID = 2;
      UPDATE src.Lines SET EditedAt = '2016-06-02', DeliveredAt = '2016-06-02' WHERE InvoiceID < 3;
      INSERT src.Lines VALUES (3, 9, 1, '2016-06-03', NULL, 7, '2016-06-02');
  - load: 2016-06-02
  - expect: *sales
    rows: [[1, 1, 11, 20, 2, 2016-06-02, 3, 0], [3, 2, null, 20, 3, 2016-06-02, 1, 0], [4, 3, 12, 22, 3, null, 7, 1]]
  - expect: *cities
    rows: [[10, Bjorgvin, null, 2015-01-01, 0], [11, Bergen, 22, 2016-06-02, 0], [12, Bergen, null, null, 1]]
  - expect: SELECT [Stock Item], IsInferred, NULLIF([Valid To], '9999-12-31 23:59:59.9999999') FROM Dimension.[Stock Item] WHERE [Stock Item Key] = 22
    rows: [[Unknown, 1, null]]
  - sql: DECLARE @First bigint = (SELECT MIN(RunId) FROM etl.LoadLog); EXEC etl.Undo @First;
  - expect: *sales
    rows: *before
  - expect: *cities
    rows: *old
  - load: 2016-06-03
