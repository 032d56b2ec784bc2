# What the model's sources hold. `starsmith lock` writes this file: commit it with the model.
engine: sqlserver
collation: SQL_Latin1_General_CP1_CI_AS
tables:
  City:
    source: query 036623baf897 in wwi
    values:
      - {from: "CAST([Location] AS varbinary(max))", type: varbinary(max), nullable: true}
      - {from: "[CityID]", type: int}
      - {from: "[CityName]", type: nvarchar(50), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[Continent]", type: nvarchar(30), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[CountryName]", type: nvarchar(60), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[LatestRecordedPopulation]", type: bigint, nullable: true}
      - {from: "[Region]", type: nvarchar(30), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[SalesTerritory]", type: nvarchar(50), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[StartsAt]", type: datetime2, nullable: true}
      - {from: "[StateProvinceName]", type: nvarchar(50), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[Subregion]", type: nvarchar(30), collation: SQL_Latin1_General_CP1_CI_AS}
  Customer:
    source: query 946d0474671d in wwi
    values:
      - {from: "[BuyingGroupName]", type: nvarchar(50), nullable: true, collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[ContactName]", type: nvarchar(50), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[CustomerCategoryName]", type: nvarchar(50), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[CustomerID]", type: int}
      - {from: "[CustomerName]", type: nvarchar(100), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[DeliveryPostalCode]", type: nvarchar(10), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[PayerName]", type: nvarchar(100), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[StartsAt]", type: datetime2, nullable: true}
  Employee:
    source: Application.People in wwi
    values:
      - {from: "[FullName]", type: nvarchar(50), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[IsSalesperson]", type: bit}
      - {from: "[PersonID]", type: int}
      - {from: "[Photo]", type: varbinary(max), nullable: true}
      - {from: "[PreferredName]", type: nvarchar(50), collation: SQL_Latin1_General_CP1_CI_AS}
    unique:
      - [PersonID]
  Movement:
    source: Warehouse.StockItemTransactions in wwi
    values:
      - {from: CAST(Quantity AS int), type: int, nullable: true}
      - {from: "[CustomerID]", type: int, nullable: true}
      - {from: "[InvoiceID]", type: int, nullable: true}
      - {from: "[LastEditedWhen]", type: datetime2}
      - {from: "[PurchaseOrderID]", type: int, nullable: true}
      - {from: "[StockItemID]", type: int}
      - {from: "[StockItemTransactionID]", type: int}
      - {from: "[SupplierID]", type: int, nullable: true}
      - {from: "[TransactionOccurredWhen]", type: datetime2}
      - {from: "[TransactionTypeID]", type: int}
    unique:
      - [StockItemTransactionID]
  Order:
    source: query ecade996a81c in wwi
    values:
      - {from: "Net + Tax", type: "decimal(38,6)", nullable: true}
      - {from: "[BackorderOrderID]", type: int, nullable: true}
      - {from: "[CustomerID]", type: int}
      - {from: "[DeliveryCityID]", type: int}
      - {from: "[Description]", type: nvarchar(100), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[EditedAt]", type: datetime2}
      - {from: "[Net]", type: "decimal(29,2)", nullable: true}
      - {from: "[OrderDate]", type: date}
      - {from: "[OrderID]", type: int}
      - {from: "[OrderLineID]", type: int}
      - {from: "[PackageTypeName]", type: nvarchar(50), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[PickedByPersonID]", type: int, nullable: true}
      - {from: "[PickingCompletedWhen]", type: datetime2, nullable: true}
      - {from: "[Quantity]", type: int}
      - {from: "[SalespersonPersonID]", type: int}
      - {from: "[StockItemID]", type: int}
      - {from: "[TaxRate]", type: "decimal(18,3)"}
      - {from: "[Tax]", type: "decimal(38,6)", nullable: true}
      - {from: "[UnitPrice]", type: "decimal(18,2)", nullable: true}
  Payment Method:
    source: Application.PaymentMethods in wwi
    values:
      - {from: "[PaymentMethodID]", type: int}
      - {from: "[PaymentMethodName]", type: nvarchar(50), collation: SQL_Latin1_General_CP1_CI_AS}
    unique:
      - [PaymentMethodID]
  Purchase:
    source: query 79a62d9ee748 in wwi
    values:
      - {from: "OrderedOuters * QuantityPerOuter", type: int, nullable: true}
      - {from: "[EditedAt]", type: datetime2}
      - {from: "[IsOrderLineFinalized]", type: bit}
      - {from: "[OrderDate]", type: date}
      - {from: "[OrderedOuters]", type: int}
      - {from: "[PackageTypeName]", type: nvarchar(50), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[PurchaseOrderID]", type: int}
      - {from: "[PurchaseOrderLineID]", type: int}
      - {from: "[ReceivedOuters]", type: int}
      - {from: "[StockItemID]", type: int}
      - {from: "[SupplierID]", type: int}
  Sale:
    source: query de7614f84b41 in wwi
    values:
      - {from: "ExtendedPrice - TaxAmount", type: "decimal(19,2)", nullable: true}
      - {from: "IIF(IsChillerStock = 1, 0, Quantity)", type: int}
      - {from: "IIF(IsChillerStock = 1, Quantity, 0)", type: int}
      - {from: "[BillToCustomerID]", type: int}
      - {from: "[ConfirmedDeliveryTime]", type: datetime2, nullable: true}
      - {from: "[CustomerID]", type: int}
      - {from: "[DeliveryCityID]", type: int}
      - {from: "[Description]", type: nvarchar(100), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[EditedAt]", type: datetime2}
      - {from: "[ExtendedPrice]", type: "decimal(18,2)"}
      - {from: "[InvoiceDate]", type: date}
      - {from: "[InvoiceID]", type: int}
      - {from: "[InvoiceLineID]", type: int}
      - {from: "[LineProfit]", type: "decimal(18,2)"}
      - {from: "[PackageTypeName]", type: nvarchar(50), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[Quantity]", type: int}
      - {from: "[SalespersonPersonID]", type: int}
      - {from: "[StockItemID]", type: int}
      - {from: "[TaxAmount]", type: "decimal(18,2)"}
      - {from: "[TaxRate]", type: "decimal(18,3)"}
      - {from: "[UnitPrice]", type: "decimal(18,2)", nullable: true}
  Stock Holding:
    source: Warehouse.StockItemHoldings in wwi
    values:
      - {from: "[BinLocation]", type: nvarchar(20), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[LastCostPrice]", type: "decimal(18,2)"}
      - {from: "[LastEditedWhen]", type: datetime2}
      - {from: "[LastStocktakeQuantity]", type: int}
      - {from: "[QuantityOnHand]", type: int}
      - {from: "[ReorderLevel]", type: int}
      - {from: "[StockItemID]", type: int}
      - {from: "[TargetStockLevel]", type: int}
    unique:
      - [StockItemID]
  Stock Item:
    source: query 70313442d4fe in wwi
    values:
      - {from: "[Barcode]", type: nvarchar(50), nullable: true, collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[BoughtIn]", type: nvarchar(50), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[Brand]", type: nvarchar(50), nullable: true, collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[ColorName]", type: nvarchar(20), nullable: true, collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[IsChillerStock]", type: bit}
      - {from: "[LeadTimeDays]", type: int}
      - {from: "[Photo]", type: varbinary(max), nullable: true}
      - {from: "[QuantityPerOuter]", type: int}
      - {from: "[RecommendedRetailPrice]", type: "decimal(18,2)", nullable: true}
      - {from: "[Size]", type: nvarchar(20), nullable: true, collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[SoldIn]", type: nvarchar(50), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[StartsAt]", type: datetime2, nullable: true}
      - {from: "[StockItemID]", type: int}
      - {from: "[StockItemName]", type: nvarchar(100), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[TaxRate]", type: "decimal(18,3)"}
      - {from: "[TypicalWeightPerUnit]", type: "decimal(18,3)"}
      - {from: "[UnitPrice]", type: "decimal(18,2)"}
  Supplier:
    source: query b0f8cce91feb in wwi
    values:
      - {from: "[ContactName]", type: nvarchar(50), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[DeliveryPostalCode]", type: nvarchar(10), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[PaymentDays]", type: int}
      - {from: "[StartsAt]", type: datetime2, nullable: true}
      - {from: "[SupplierCategoryName]", type: nvarchar(50), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[SupplierID]", type: int}
      - {from: "[SupplierName]", type: nvarchar(100), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[SupplierReference]", type: nvarchar(20), nullable: true, collation: SQL_Latin1_General_CP1_CI_AS}
  Transaction:
    source: query d83e3285a938 in wwi
    values:
      - {from: "CASE Ledger WHEN 'C' THEN EntryID END", type: int, nullable: true}
      - {from: "CASE Ledger WHEN 'S' THEN EntryID END", type: int, nullable: true}
      - {from: "[AmountExcludingTax]", type: "decimal(18,2)"}
      - {from: "[CustomerID]", type: int, nullable: true}
      - {from: "[EntryID]", type: int}
      - {from: "[InvoiceID]", type: int, nullable: true}
      - {from: "[IsFinalized]", type: bit, nullable: true}
      - {from: "[LastEditedWhen]", type: datetime2}
      - {from: "[Ledger]", type: varchar(1), collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[OutstandingBalance]", type: "decimal(18,2)"}
      - {from: "[PayerID]", type: int, nullable: true}
      - {from: "[PaymentMethodID]", type: int, nullable: true}
      - {from: "[PurchaseOrderID]", type: int, nullable: true}
      - {from: "[SupplierID]", type: int, nullable: true}
      - {from: "[SupplierInvoiceNumber]", type: nvarchar(20), nullable: true, collation: SQL_Latin1_General_CP1_CI_AS}
      - {from: "[TaxAmount]", type: "decimal(18,2)"}
      - {from: "[TransactionAmount]", type: "decimal(18,2)"}
      - {from: "[TransactionDate]", type: date}
      - {from: "[TransactionTypeID]", type: int}
  Transaction Type:
    source: Application.TransactionTypes in wwi
    values:
      - {from: "[TransactionTypeID]", type: int}
      - {from: "[TransactionTypeName]", type: nvarchar(50), collation: SQL_Latin1_General_CP1_CI_AS}
    unique:
      - [TransactionTypeID]
