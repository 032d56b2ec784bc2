scenario: The WideWorldImporters warehouse takes its source's history, and joins as Microsoft's reports do
steps:
  - sql: wide_world_importers.sample.sql
  - model: wide_world_importers.yaml
  - load: now
  - expect: SELECT [Sales Territory], IIF([Valid To] = '9999-12-31 23:59:59.9999999', 1, 0) FROM Dimension.City WHERE City = N'Voss' ORDER BY [Valid From]
    rows: [[Coast, 0], [West, 1]]
  - sql: |
      USE WideWorldImporters;
      UPDATE Sales.Invoices SET ConfirmedDeliveryTime = '2016-05-04T12:00:00', LastEditedWhen = '2016-05-04';
      DELETE Sales.InvoiceLines WHERE InvoiceLineID = 2;
  - load: now
    with: [only=Sale]
  - expect: |
      SELECT d.[Fiscal Month Label], s.[Delivery Date Key], c.[Sales Territory], e.[Preferred Name], i.Color, s.[Total Including Tax]
      FROM Fact.Sale AS s
      JOIN Dimension.[Date] AS d ON d.[Date] = s.[Invoice Date Key]
      JOIN Dimension.City AS c ON c.[City Key] = s.[City Key]
      JOIN Dimension.Employee AS e ON e.[Employee Key] = s.[Salesperson Key]
      JOIN Dimension.[Stock Item] AS i ON i.[Stock Item Key] = s.[Stock Item Key]
    rows: [[FY2016-May, 2016-05-04, Coast, Ingrid, Red, 75]]
  - expect: SELECT Quantity, SIGN([Customer Key]), SIGN([Supplier Key]) FROM Fact.Movement ORDER BY Quantity
    rows: [[-10, 1, null], [-3, 1, null], [48, null, 1]]
