# yaml-language-server: $schema=../docs/starsmith.schema.json
#
# The dimensions and facts of WideWorldImportersDW, loaded from WideWorldImporters.
# Both are Microsoft's sample databases (github.com/microsoft/sql-server-samples, MIT licence),
# and the names and types here follow their table definitions.
#
# Beside Microsoft's columns, each table has UpdatedLoadId, a dimension has [Is Deleted] and
# [Is Inferred], and a fact whose rows Microsoft cannot tell apart stores what does.
# scenarios/stars/take-over.yaml adopts tables of this shape that already hold rows.
warehouse: wide_world_importers
end_of_time: 9999-12-31 23:59:59.9999999
names:
  key: <Name> Key
  valid_from: Valid From
  valid_to: Valid To
  is_deleted: Is Deleted
  is_inferred: Is Inferred
  created_load_id: Lineage Key

systems:
  wwi: {database: WideWorldImporters}

dimensions:
  Date:
    table: Dimension.Date
    calendar: {from: 2013-01-01, to: 2030-12-31, fiscal_year_start: November, key: date, standard_columns: false}
    columns:
      Day Number: {type: int, from: Day}
      Day: {type: nvarchar(10), from: Day}
      Month: {type: nvarchar(10), from: MonthName}
      Short Month: {type: nvarchar(3), from: "LEFT(MonthName, 3)"}
      Calendar Month Number: {type: int, from: Month}
      Calendar Month Label:
        type: nvarchar(20)
        from: CONCAT(N'CY', [Year], N'-', LEFT(MonthName, 3))
      Calendar Year: {type: int, from: Year}
      Calendar Year Label: {type: nvarchar(10), from: "CONCAT(N'CY', [Year])"}
      Fiscal Month Number: {type: int, from: FiscalMonth}
      Fiscal Month Label:
        type: nvarchar(20)
        from: CONCAT(N'FY', FiscalYear, N'-', LEFT(MonthName, 3))
      Fiscal Year: {type: int, from: FiscalYear}
      Fiscal Year Label: {type: nvarchar(10), from: "CONCAT(N'FY', FiscalYear)"}
      ISO Week Number: {type: int, from: IsoWeek}

  # A joined dimension has a row for each span in which the versions of all its tables overlap.
  City:
    table: Dimension.City
    source:
      system: wwi
      query: |
        SELECT city.CityID, city.CityName, city.LatestRecordedPopulation,
               city.Location,
               province.StateProvinceName, province.SalesTerritory,
               country.CountryName, country.Continent, country.Region, country.Subregion,
               span.StartsAt
        FROM Application.Cities FOR SYSTEM_TIME ALL AS city
        JOIN Application.StateProvinces FOR SYSTEM_TIME ALL AS province
          ON province.StateProvinceID = city.StateProvinceID
        JOIN Application.Countries FOR SYSTEM_TIME ALL AS country
          ON country.CountryID = province.CountryID
        CROSS APPLY (SELECT MAX(ValidFrom) AS StartsAt, MIN(ValidTo) AS EndsAt
                     FROM (VALUES (city.ValidFrom, city.ValidTo), (province.ValidFrom, province.ValidTo),
                                  (country.ValidFrom, country.ValidTo)) AS v (ValidFrom, ValidTo)) AS span
        WHERE span.StartsAt < span.EndsAt
      effective: StartsAt
    key: WWI City ID
    <<: &history {scd: 2, unknown_key: 0, without: is_current, types: &lineage {created_load_id: int}}
    surrogate: {sequence: Sequences.CityKey}
    columns:
      WWI City ID: {type: int, from: CityID}
      City: {type: nvarchar(50), from: CityName, unknown: Unknown}
      State Province: {type: nvarchar(50), from: StateProvinceName}
      Country: {type: nvarchar(60), from: CountryName}
      Continent: nvarchar(30)
      Sales Territory: {type: nvarchar(50), from: SalesTerritory}
      Region: nvarchar(30)
      Subregion: nvarchar(30)
      Location: geography
      Latest Recorded Population: {type: bigint, from: LatestRecordedPopulation}

  Customer:
    table: Dimension.Customer
    source:
      system: wwi
      query: |
        SELECT customer.CustomerID, customer.CustomerName, customer.DeliveryPostalCode,
               payer.CustomerName AS PayerName, category.CustomerCategoryName,
               buyers.BuyingGroupName, contact.FullName AS ContactName,
               span.StartsAt
        FROM Sales.Customers FOR SYSTEM_TIME ALL AS customer
        JOIN Sales.Customers FOR SYSTEM_TIME ALL AS payer
          ON payer.CustomerID = customer.BillToCustomerID
        JOIN Sales.CustomerCategories FOR SYSTEM_TIME ALL AS category
          ON category.CustomerCategoryID = customer.CustomerCategoryID
        JOIN Application.People FOR SYSTEM_TIME ALL AS contact
          ON contact.PersonID = customer.PrimaryContactPersonID
        LEFT JOIN Sales.BuyingGroups FOR SYSTEM_TIME ALL AS buyers
          ON buyers.BuyingGroupID = customer.BuyingGroupID
        CROSS APPLY (SELECT MAX(ValidFrom) AS StartsAt, MIN(ValidTo) AS EndsAt
                     FROM (VALUES (customer.ValidFrom, customer.ValidTo), (payer.ValidFrom, payer.ValidTo),
                                  (category.ValidFrom, category.ValidTo), (contact.ValidFrom, contact.ValidTo),
                                  (buyers.ValidFrom, buyers.ValidTo)) AS v (ValidFrom, ValidTo)) AS span
        WHERE span.StartsAt < span.EndsAt
      effective: StartsAt
      row_security: accept   # the loader must be one whom the source's policy shows every customer
    key: WWI Customer ID
    <<: *history
    surrogate: {sequence: Sequences.CustomerKey}
    columns:
      WWI Customer ID: {type: int, from: CustomerID}
      Customer: {type: nvarchar(100), from: CustomerName, unknown: Unknown}
      Bill To Customer: {type: nvarchar(100), from: PayerName}
      Category: {type: nvarchar(50), from: CustomerCategoryName}
      Buying Group: {type: nvarchar(50), from: BuyingGroupName}
      Primary Contact: {type: nvarchar(50), from: ContactName}
      Postal Code: {type: nvarchar(10), from: DeliveryPostalCode}

  Employee:
    table: Dimension.Employee
    source: {system: wwi, table: Application.People, where: IsEmployee = 1, changes: temporal}
    key: WWI Employee ID
    <<: *history
    surrogate: {sequence: Sequences.EmployeeKey}
    columns:
      WWI Employee ID: {type: int, from: PersonID}
      Employee: {type: nvarchar(50), from: FullName, unknown: Unknown}
      Preferred Name: {type: nvarchar(50), from: PreferredName}
      Is Salesperson: {type: bit, from: IsSalesperson}
      Photo: varbinary(max)

  Payment Method:
    table: Dimension.Payment Method
    source: {system: wwi, table: Application.PaymentMethods, changes: temporal}
    key: WWI Payment Method ID
    <<: *history
    surrogate: {sequence: Sequences.PaymentMethodKey}
    columns:
      WWI Payment Method ID: {type: int, from: PaymentMethodID}
      Payment Method: {type: nvarchar(50), from: PaymentMethodName, unknown: Unknown}

  Stock Item:
    table: Dimension.Stock Item
    source:
      system: wwi
      query: |
        SELECT item.StockItemID, item.StockItemName, item.Brand, item.Size, item.LeadTimeDays,
               item.QuantityPerOuter, item.IsChillerStock, item.Barcode, item.TaxRate, item.UnitPrice,
               item.RecommendedRetailPrice, item.TypicalWeightPerUnit, item.Photo, color.ColorName,
               sold.PackageTypeName AS SoldIn, bought.PackageTypeName AS BoughtIn,
               span.StartsAt
        FROM Warehouse.StockItems FOR SYSTEM_TIME ALL AS item
        JOIN Warehouse.PackageTypes FOR SYSTEM_TIME ALL AS sold
          ON sold.PackageTypeID = item.UnitPackageID
        JOIN Warehouse.PackageTypes FOR SYSTEM_TIME ALL AS bought
          ON bought.PackageTypeID = item.OuterPackageID
        LEFT JOIN Warehouse.Colors FOR SYSTEM_TIME ALL AS color
          ON color.ColorID = item.ColorID
        CROSS APPLY (SELECT MAX(ValidFrom) AS StartsAt, MIN(ValidTo) AS EndsAt
                     FROM (VALUES (item.ValidFrom, item.ValidTo), (sold.ValidFrom, sold.ValidTo),
                                  (bought.ValidFrom, bought.ValidTo), (color.ValidFrom, color.ValidTo)) AS v (ValidFrom, ValidTo)) AS span
        WHERE span.StartsAt < span.EndsAt
      effective: StartsAt
    key: WWI Stock Item ID
    <<: *history
    surrogate: {sequence: Sequences.StockItemKey}
    columns:
      WWI Stock Item ID: {type: int, from: StockItemID}
      Stock Item: {type: nvarchar(100), from: StockItemName, unknown: Unknown}
      Color: {type: nvarchar(20), from: ColorName}
      Selling Package: {type: nvarchar(50), from: SoldIn}
      Buying Package: {type: nvarchar(50), from: BoughtIn}
      Brand: nvarchar(50)
      Size: nvarchar(20)
      Lead Time Days: {type: int, from: LeadTimeDays}
      Quantity Per Outer: {type: int, from: QuantityPerOuter}
      Is Chiller Stock: {type: bit, from: IsChillerStock}
      Barcode: nvarchar(50)
      Tax Rate: {type: "decimal(18,3)", from: TaxRate}
      Unit Price: {type: "decimal(18,2)", from: UnitPrice}
      Recommended Retail Price: {type: "decimal(18,2)", from: RecommendedRetailPrice}
      Typical Weight Per Unit: {type: "decimal(18,3)", from: TypicalWeightPerUnit}
      Photo: varbinary(max)

  Supplier:
    table: Dimension.Supplier
    source:
      system: wwi
      query: |
        SELECT supplier.SupplierID, supplier.SupplierName, supplier.SupplierReference,
               supplier.PaymentDays, supplier.DeliveryPostalCode,
               category.SupplierCategoryName, contact.FullName AS ContactName,
               span.StartsAt
        FROM Purchasing.Suppliers FOR SYSTEM_TIME ALL AS supplier
        JOIN Purchasing.SupplierCategories FOR SYSTEM_TIME ALL AS category
          ON category.SupplierCategoryID = supplier.SupplierCategoryID
        JOIN Application.People FOR SYSTEM_TIME ALL AS contact
          ON contact.PersonID = supplier.PrimaryContactPersonID
        CROSS APPLY (SELECT MAX(ValidFrom) AS StartsAt, MIN(ValidTo) AS EndsAt
                     FROM (VALUES (supplier.ValidFrom, supplier.ValidTo), (category.ValidFrom, category.ValidTo),
                                  (contact.ValidFrom, contact.ValidTo)) AS v (ValidFrom, ValidTo)) AS span
        WHERE span.StartsAt < span.EndsAt
      effective: StartsAt
    key: WWI Supplier ID
    <<: *history
    surrogate: {sequence: Sequences.SupplierKey}
    columns:
      WWI Supplier ID: {type: int, from: SupplierID}
      Supplier: {type: nvarchar(100), from: SupplierName, unknown: Unknown}
      Category: {type: nvarchar(50), from: SupplierCategoryName}
      Primary Contact: {type: nvarchar(50), from: ContactName}
      Supplier Reference: {type: nvarchar(20), from: SupplierReference}
      Payment Days: {type: int, from: PaymentDays}
      Postal Code: {type: nvarchar(10), from: DeliveryPostalCode}

  Transaction Type:
    table: Dimension.Transaction Type
    source: {system: wwi, table: Application.TransactionTypes, changes: temporal}
    key: WWI Transaction Type ID
    <<: *history
    surrogate: {sequence: Sequences.TransactionTypeKey}
    columns:
      WWI Transaction Type ID: {type: int, from: TransactionTypeID}
      Transaction Type: {type: nvarchar(50), from: TransactionTypeName, unknown: Unknown}

facts:
  Movement:
    table: Fact.Movement
    kind: transaction
    source: {system: wwi, table: Warehouse.StockItemTransactions, changes: {watermark: LastEditedWhen}}
    grain: WWI Stock Item Transaction ID
    storage: columnstore
    surrogate: bigint
    types: *lineage
    columns:
      WWI Stock Item Transaction ID: {type: int, from: StockItemTransactionID}
      WWI Invoice ID: {type: int, from: InvoiceID}
      WWI Purchase Order ID: {type: int, from: PurchaseOrderID}
      Quantity: {type: int, from: CAST(Quantity AS int)}
    references:
      Date: {from: TransactionOccurredWhen}
      Stock Item: {from: StockItemID, as_of: {from: TransactionOccurredWhen}}
      Customer: {from: CustomerID, as_of: {from: TransactionOccurredWhen}, nullable: true}
      Supplier: {from: SupplierID, as_of: {from: TransactionOccurredWhen}, nullable: true}
      Transaction Type: {from: TransactionTypeID, as_of: {from: TransactionOccurredWhen}}

  # A line is read when it or its head has changed. Each branch of the union has a plain column as
  # its stamp, so that the watermark can seek.
  Order:
    table: Fact.Order
    kind: transaction
    source:
      system: wwi
      query: |
        WITH joined AS (
          SELECT line.OrderLineID, line.OrderID, line.StockItemID, line.Description, line.Quantity,
                 line.UnitPrice, line.TaxRate, line.PickingCompletedWhen, package.PackageTypeName,
                 ROUND(line.Quantity * line.UnitPrice, 2) AS Net,
                 ROUND(line.Quantity * line.UnitPrice * line.TaxRate / 100, 2) AS Tax,
                 head.BackorderOrderID, head.OrderDate, head.CustomerID, head.SalespersonPersonID,
                 head.PickedByPersonID, customer.DeliveryCityID,
                 line.LastEditedWhen AS LineEditedAt, head.LastEditedWhen AS HeadEditedAt
          FROM Sales.OrderLines AS line
          JOIN Sales.Orders AS head ON head.OrderID = line.OrderID
          JOIN Sales.Customers AS customer ON customer.CustomerID = head.CustomerID
          JOIN Warehouse.PackageTypes AS package ON package.PackageTypeID = line.PackageTypeID
        )
        SELECT *, LineEditedAt AS EditedAt FROM joined WHERE LineEditedAt >= HeadEditedAt
        UNION ALL
        SELECT *, HeadEditedAt FROM joined WHERE LineEditedAt < HeadEditedAt
      changes: {watermark: EditedAt}
      row_security: accept
    grain: WWI Order Line ID
    replace_by: WWI Order ID
    storage: columnstore
    surrogate: bigint
    types: *lineage
    columns:
      WWI Order Line ID: {type: int, from: OrderLineID}
      WWI Order ID: {type: int, from: OrderID}
      WWI Backorder ID: {type: int, from: BackorderOrderID}
      Description: nvarchar(100)
      Package: {type: nvarchar(50), from: PackageTypeName}
      Quantity: int
      Unit Price: {type: "decimal(18,2)", from: UnitPrice}
      Tax Rate: {type: "decimal(18,3)", from: TaxRate}
      Total Excluding Tax: {type: "decimal(18,2)", from: Net}
      Tax Amount: {type: "decimal(18,2)", from: Tax}
      Total Including Tax: {type: "decimal(18,2)", from: Net + Tax}
    references:
      City: {from: DeliveryCityID, as_of: {from: OrderDate}}
      Customer: {from: CustomerID, as_of: {from: OrderDate}}
      Stock Item: {from: StockItemID, as_of: {from: OrderDate}}
      Order Date: {dimension: Date, from: OrderDate}
      Picked Date: {dimension: Date, from: PickingCompletedWhen}
      Salesperson: {dimension: Employee, from: SalespersonPersonID, as_of: {from: OrderDate}}
      Picker: {dimension: Employee, from: PickedByPersonID, as_of: {from: OrderDate}, nullable: true}

  Purchase:
    table: Fact.Purchase
    kind: transaction
    source:
      system: wwi
      query: |
        WITH joined AS (
          SELECT line.PurchaseOrderLineID, line.PurchaseOrderID, line.StockItemID, line.OrderedOuters,
                 line.ReceivedOuters, line.IsOrderLineFinalized, item.QuantityPerOuter,
                 package.PackageTypeName, head.OrderDate, head.SupplierID,
                 line.LastEditedWhen AS LineEditedAt, head.LastEditedWhen AS HeadEditedAt
          FROM Purchasing.PurchaseOrderLines AS line
          JOIN Purchasing.PurchaseOrders AS head ON head.PurchaseOrderID = line.PurchaseOrderID
          JOIN Warehouse.StockItems AS item ON item.StockItemID = line.StockItemID
          JOIN Warehouse.PackageTypes AS package ON package.PackageTypeID = line.PackageTypeID
        )
        SELECT *, LineEditedAt AS EditedAt FROM joined WHERE LineEditedAt >= HeadEditedAt
        UNION ALL
        SELECT *, HeadEditedAt FROM joined WHERE LineEditedAt < HeadEditedAt
      changes: {watermark: EditedAt}
    grain: WWI Purchase Order Line ID
    replace_by: WWI Purchase Order ID
    storage: columnstore
    surrogate: bigint
    types: *lineage
    columns:
      WWI Purchase Order Line ID: {type: int, from: PurchaseOrderLineID}
      WWI Purchase Order ID: {type: int, from: PurchaseOrderID}
      Ordered Outers: {type: int, from: OrderedOuters}
      Ordered Quantity: {type: int, from: OrderedOuters * QuantityPerOuter}
      Received Outers: {type: int, from: ReceivedOuters}
      Package: {type: nvarchar(50), from: PackageTypeName}
      Is Order Finalized: {type: bit, from: IsOrderLineFinalized}
    references:
      Date: {from: OrderDate}
      Supplier: {from: SupplierID, as_of: {from: OrderDate}}
      Stock Item: {from: StockItemID, as_of: {from: OrderDate}}

  Sale:
    table: Fact.Sale
    kind: transaction
    source:
      system: wwi
      query: |
        WITH joined AS (
          SELECT line.InvoiceLineID, line.InvoiceID, line.StockItemID, line.Description, line.Quantity,
                 line.UnitPrice, line.TaxRate, line.TaxAmount, line.LineProfit, line.ExtendedPrice,
                 item.IsChillerStock, package.PackageTypeName, customer.DeliveryCityID,
                 head.InvoiceDate, head.ConfirmedDeliveryTime, head.CustomerID, head.BillToCustomerID,
                 head.SalespersonPersonID,
                 line.LastEditedWhen AS LineEditedAt, head.LastEditedWhen AS HeadEditedAt
          FROM Sales.InvoiceLines AS line
          JOIN Sales.Invoices AS head ON head.InvoiceID = line.InvoiceID
          JOIN Sales.Customers AS customer ON customer.CustomerID = head.CustomerID
          JOIN Warehouse.StockItems AS item ON item.StockItemID = line.StockItemID
          JOIN Warehouse.PackageTypes AS package ON package.PackageTypeID = line.PackageTypeID
        )
        SELECT *, LineEditedAt AS EditedAt FROM joined WHERE LineEditedAt >= HeadEditedAt
        UNION ALL
        SELECT *, HeadEditedAt FROM joined WHERE LineEditedAt < HeadEditedAt
      changes: {watermark: EditedAt}
      row_security: accept
    grain: WWI Invoice Line ID
    replace_by: WWI Invoice ID
    storage: columnstore
    surrogate: bigint
    types: *lineage
    columns:
      WWI Invoice Line ID: {type: int, from: InvoiceLineID}
      WWI Invoice ID: {type: int, from: InvoiceID}
      Description: nvarchar(100)
      Package: {type: nvarchar(50), from: PackageTypeName}
      Quantity: int
      Unit Price: {type: "decimal(18,2)", from: UnitPrice}
      Tax Rate: {type: "decimal(18,3)", from: TaxRate}
      Total Excluding Tax: {type: "decimal(18,2)", from: ExtendedPrice - TaxAmount}
      Tax Amount: {type: "decimal(18,2)", from: TaxAmount}
      Profit: {type: "decimal(18,2)", from: LineProfit}
      Total Including Tax: {type: "decimal(18,2)", from: ExtendedPrice}
      Total Dry Items: {type: int, from: "IIF(IsChillerStock = 1, 0, Quantity)"}
      Total Chiller Items: {type: int, from: "IIF(IsChillerStock = 1, Quantity, 0)"}
    references:
      City: {from: DeliveryCityID, as_of: {from: InvoiceDate}}
      Customer: {from: CustomerID, as_of: {from: InvoiceDate}}
      Bill To Customer: {dimension: Customer, from: BillToCustomerID, as_of: {from: InvoiceDate}}
      Stock Item: {from: StockItemID, as_of: {from: InvoiceDate}}
      Invoice Date: {dimension: Date, from: InvoiceDate}
      Delivery Date: {dimension: Date, from: ConfirmedDeliveryTime}
      Salesperson: {dimension: Employee, from: SalespersonPersonID, as_of: {from: InvoiceDate}}

  Stock Holding:
    table: Fact.Stock Holding
    kind: transaction
    source: {system: wwi, table: Warehouse.StockItemHoldings}
    grain: Stock Item
    deletes: remove
    surrogate: bigint
    types: *lineage
    columns:
      Quantity On Hand: {type: int, from: QuantityOnHand}
      Bin Location: {type: nvarchar(20), from: BinLocation}
      Last Stocktake Quantity: {type: int, from: LastStocktakeQuantity}
      Last Cost Price: {type: "decimal(18,2)", from: LastCostPrice}
      Reorder Level: {type: int, from: ReorderLevel}
      Target Stock Level: {type: int, from: TargetStockLevel}
    references:
      Stock Item: {from: StockItemID, as_of: {from: LastEditedWhen}}

  Transaction:
    table: Fact.Transaction
    kind: transaction
    source:
      system: wwi
      query: |
        SELECT 'C' AS Ledger, entry.CustomerTransactionID AS EntryID, entry.TransactionDate,
               COALESCE(invoice.CustomerID, entry.CustomerID) AS CustomerID, entry.CustomerID AS PayerID,
               CAST(NULL AS int) AS SupplierID, entry.InvoiceID, CAST(NULL AS int) AS PurchaseOrderID,
               CAST(NULL AS nvarchar(20)) AS SupplierInvoiceNumber, entry.TransactionTypeID,
               entry.PaymentMethodID, entry.AmountExcludingTax, entry.TaxAmount, entry.TransactionAmount,
               entry.OutstandingBalance, entry.IsFinalized, entry.LastEditedWhen
        FROM Sales.CustomerTransactions AS entry
        LEFT JOIN Sales.Invoices AS invoice ON invoice.InvoiceID = entry.InvoiceID
        UNION ALL
        SELECT 'S', SupplierTransactionID, TransactionDate, NULL, NULL, SupplierID, NULL, PurchaseOrderID,
               SupplierInvoiceNumber, TransactionTypeID, PaymentMethodID, AmountExcludingTax, TaxAmount,
               TransactionAmount, OutstandingBalance, IsFinalized, LastEditedWhen
        FROM Purchasing.SupplierTransactions
      changes: {watermark: LastEditedWhen}
    # A grain cannot be NULL, so the two ledgers' own numbers cannot be the grain.
    grain: [Ledger, Entry ID]
    storage: columnstore
    surrogate: bigint
    types: *lineage
    columns:
      Ledger: char(1)
      Entry ID: {type: int, from: EntryID}
      WWI Customer Transaction ID: {type: int, from: CASE Ledger WHEN 'C' THEN EntryID END}
      WWI Supplier Transaction ID: {type: int, from: CASE Ledger WHEN 'S' THEN EntryID END}
      WWI Invoice ID: {type: int, from: InvoiceID}
      WWI Purchase Order ID: {type: int, from: PurchaseOrderID}
      Supplier Invoice Number: {type: nvarchar(20), from: SupplierInvoiceNumber}
      Total Excluding Tax: {type: "decimal(18,2)", from: AmountExcludingTax}
      Tax Amount: {type: "decimal(18,2)", from: TaxAmount}
      Total Including Tax: {type: "decimal(18,2)", from: TransactionAmount}
      Outstanding Balance: {type: "decimal(18,2)", from: OutstandingBalance}
      Is Finalized: {type: bit, from: IsFinalized}
    references:
      Date: {from: TransactionDate}
      Customer: {from: CustomerID, as_of: {from: TransactionDate}, nullable: true}
      Bill To Customer: {dimension: Customer, from: PayerID, as_of: {from: TransactionDate}, nullable: true}
      Supplier: {from: SupplierID, as_of: {from: TransactionDate}, nullable: true}
      Transaction Type: {from: TransactionTypeID, as_of: {from: TransactionDate}}
      Payment Method: {from: PaymentMethodID, as_of: {from: TransactionDate}, nullable: true}
