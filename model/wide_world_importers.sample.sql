-- A small source in the shape of WideWorldImporters: only the columns that the model reads, and invented rows.
CREATE DATABASE WideWorldImporters;
GO
USE WideWorldImporters;
GO
CREATE SCHEMA Application;
GO
CREATE SCHEMA Purchasing;
GO
CREATE SCHEMA Sales;
GO
CREATE SCHEMA Warehouse;
GO
CREATE TABLE Application.Countries (
    CountryID int PRIMARY KEY, CountryName nvarchar(60) NOT NULL, Continent nvarchar(30) NOT NULL,
    Region nvarchar(30) NOT NULL, Subregion nvarchar(30) NOT NULL,
    ValidFrom datetime2 GENERATED ALWAYS AS ROW START, ValidTo datetime2 GENERATED ALWAYS AS ROW END,
    PERIOD FOR SYSTEM_TIME (ValidFrom, ValidTo)
) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = Application.Countries_Archive));
CREATE TABLE Application.StateProvinces (
    StateProvinceID int PRIMARY KEY, StateProvinceName nvarchar(50) NOT NULL, CountryID int NOT NULL,
    SalesTerritory nvarchar(50) NOT NULL,
    ValidFrom datetime2 GENERATED ALWAYS AS ROW START, ValidTo datetime2 GENERATED ALWAYS AS ROW END,
    PERIOD FOR SYSTEM_TIME (ValidFrom, ValidTo)
) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = Application.StateProvinces_Archive));
CREATE TABLE Application.Cities (
    CityID int PRIMARY KEY, CityName nvarchar(50) NOT NULL, StateProvinceID int NOT NULL, Location geography NULL,
    LatestRecordedPopulation bigint NULL,
    ValidFrom datetime2 GENERATED ALWAYS AS ROW START, ValidTo datetime2 GENERATED ALWAYS AS ROW END,
    PERIOD FOR SYSTEM_TIME (ValidFrom, ValidTo)
) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = Application.Cities_Archive));
CREATE TABLE Application.People (
    PersonID int PRIMARY KEY, FullName nvarchar(50) NOT NULL, PreferredName nvarchar(50) NOT NULL,
    IsEmployee bit NOT NULL, IsSalesperson bit NOT NULL, Photo varbinary(max) NULL,
    ValidFrom datetime2 GENERATED ALWAYS AS ROW START, ValidTo datetime2 GENERATED ALWAYS AS ROW END,
    PERIOD FOR SYSTEM_TIME (ValidFrom, ValidTo)
) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = Application.People_Archive));
CREATE TABLE Application.PaymentMethods (
    PaymentMethodID int PRIMARY KEY, PaymentMethodName nvarchar(50) NOT NULL,
    ValidFrom datetime2 GENERATED ALWAYS AS ROW START, ValidTo datetime2 GENERATED ALWAYS AS ROW END,
    PERIOD FOR SYSTEM_TIME (ValidFrom, ValidTo)
) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = Application.PaymentMethods_Archive));
CREATE TABLE Application.TransactionTypes (
    TransactionTypeID int PRIMARY KEY, TransactionTypeName nvarchar(50) NOT NULL,
    ValidFrom datetime2 GENERATED ALWAYS AS ROW START, ValidTo datetime2 GENERATED ALWAYS AS ROW END,
    PERIOD FOR SYSTEM_TIME (ValidFrom, ValidTo)
) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = Application.TransactionTypes_Archive));
CREATE TABLE Sales.CustomerCategories (
    CustomerCategoryID int PRIMARY KEY, CustomerCategoryName nvarchar(50) NOT NULL,
    ValidFrom datetime2 GENERATED ALWAYS AS ROW START, ValidTo datetime2 GENERATED ALWAYS AS ROW END,
    PERIOD FOR SYSTEM_TIME (ValidFrom, ValidTo)
) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = Sales.CustomerCategories_Archive));
CREATE TABLE Sales.BuyingGroups (
    BuyingGroupID int PRIMARY KEY, BuyingGroupName nvarchar(50) NOT NULL,
    ValidFrom datetime2 GENERATED ALWAYS AS ROW START, ValidTo datetime2 GENERATED ALWAYS AS ROW END,
    PERIOD FOR SYSTEM_TIME (ValidFrom, ValidTo)
) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = Sales.BuyingGroups_Archive));
CREATE TABLE Sales.Customers (
    CustomerID int PRIMARY KEY, CustomerName nvarchar(100) NOT NULL, BillToCustomerID int NOT NULL,
    CustomerCategoryID int NOT NULL, BuyingGroupID int NULL, PrimaryContactPersonID int NOT NULL,
    DeliveryCityID int NOT NULL, DeliveryPostalCode nvarchar(10) NOT NULL,
    ValidFrom datetime2 GENERATED ALWAYS AS ROW START, ValidTo datetime2 GENERATED ALWAYS AS ROW END,
    PERIOD FOR SYSTEM_TIME (ValidFrom, ValidTo)
) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = Sales.Customers_Archive));
CREATE TABLE Purchasing.SupplierCategories (
    SupplierCategoryID int PRIMARY KEY, SupplierCategoryName nvarchar(50) NOT NULL,
    ValidFrom datetime2 GENERATED ALWAYS AS ROW START, ValidTo datetime2 GENERATED ALWAYS AS ROW END,
    PERIOD FOR SYSTEM_TIME (ValidFrom, ValidTo)
) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = Purchasing.SupplierCategories_Archive));
CREATE TABLE Purchasing.Suppliers (
    SupplierID int PRIMARY KEY, SupplierName nvarchar(100) NOT NULL, SupplierCategoryID int NOT NULL,
    PrimaryContactPersonID int NOT NULL, SupplierReference nvarchar(20) NULL, PaymentDays int NOT NULL,
    DeliveryPostalCode nvarchar(10) NOT NULL,
    ValidFrom datetime2 GENERATED ALWAYS AS ROW START, ValidTo datetime2 GENERATED ALWAYS AS ROW END,
    PERIOD FOR SYSTEM_TIME (ValidFrom, ValidTo)
) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = Purchasing.Suppliers_Archive));
CREATE TABLE Warehouse.Colors (
    ColorID int PRIMARY KEY, ColorName nvarchar(20) NOT NULL,
    ValidFrom datetime2 GENERATED ALWAYS AS ROW START, ValidTo datetime2 GENERATED ALWAYS AS ROW END,
    PERIOD FOR SYSTEM_TIME (ValidFrom, ValidTo)
) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = Warehouse.Colors_Archive));
CREATE TABLE Warehouse.PackageTypes (
    PackageTypeID int PRIMARY KEY, PackageTypeName nvarchar(50) NOT NULL,
    ValidFrom datetime2 GENERATED ALWAYS AS ROW START, ValidTo datetime2 GENERATED ALWAYS AS ROW END,
    PERIOD FOR SYSTEM_TIME (ValidFrom, ValidTo)
) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = Warehouse.PackageTypes_Archive));
CREATE TABLE Warehouse.StockItems (
    StockItemID int PRIMARY KEY, StockItemName nvarchar(100) NOT NULL, ColorID int NULL, UnitPackageID int NOT NULL,
    OuterPackageID int NOT NULL, Brand nvarchar(50) NULL, Size nvarchar(20) NULL, LeadTimeDays int NOT NULL,
    QuantityPerOuter int NOT NULL, IsChillerStock bit NOT NULL, Barcode nvarchar(50) NULL,
    TaxRate decimal(18,3) NOT NULL, UnitPrice decimal(18,2) NOT NULL, RecommendedRetailPrice decimal(18,2) NULL,
    TypicalWeightPerUnit decimal(18,3) NOT NULL, Photo varbinary(max) NULL,
    ValidFrom datetime2 GENERATED ALWAYS AS ROW START, ValidTo datetime2 GENERATED ALWAYS AS ROW END,
    PERIOD FOR SYSTEM_TIME (ValidFrom, ValidTo)
) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = Warehouse.StockItems_Archive));

CREATE TABLE Warehouse.StockItemHoldings (
    StockItemID int PRIMARY KEY, QuantityOnHand int NOT NULL, BinLocation nvarchar(20) NOT NULL,
    LastStocktakeQuantity int NOT NULL, LastCostPrice decimal(18,2) NOT NULL, ReorderLevel int NOT NULL,
    TargetStockLevel int NOT NULL,
    LastEditedWhen datetime2 NOT NULL DEFAULT '2016-05-02');
CREATE TABLE Warehouse.StockItemTransactions (
    StockItemTransactionID int PRIMARY KEY, StockItemID int NOT NULL, TransactionTypeID int NOT NULL,
    CustomerID int NULL, InvoiceID int NULL, SupplierID int NULL, PurchaseOrderID int NULL,
    TransactionOccurredWhen datetime2 NOT NULL, Quantity decimal(18,3) NOT NULL,
    LastEditedWhen datetime2 NOT NULL DEFAULT '2016-05-02');
CREATE TABLE Sales.Orders (
    OrderID int PRIMARY KEY, CustomerID int NOT NULL, SalespersonPersonID int NOT NULL, PickedByPersonID int NULL,
    BackorderOrderID int NULL, OrderDate date NOT NULL,
    LastEditedWhen datetime2 NOT NULL DEFAULT '2016-05-02');
CREATE TABLE Sales.OrderLines (
    OrderLineID int PRIMARY KEY, OrderID int NOT NULL, StockItemID int NOT NULL, Description nvarchar(100) NOT NULL,
    PackageTypeID int NOT NULL, Quantity int NOT NULL, UnitPrice decimal(18,2) NULL, TaxRate decimal(18,3) NOT NULL,
    PickingCompletedWhen datetime2 NULL,
    LastEditedWhen datetime2 NOT NULL DEFAULT '2016-05-02');
CREATE TABLE Sales.Invoices (
    InvoiceID int PRIMARY KEY, CustomerID int NOT NULL, BillToCustomerID int NOT NULL,
    SalespersonPersonID int NOT NULL, InvoiceDate date NOT NULL, ConfirmedDeliveryTime datetime2 NULL,
    LastEditedWhen datetime2 NOT NULL DEFAULT '2016-05-02');
CREATE TABLE Sales.InvoiceLines (
    InvoiceLineID int PRIMARY KEY, InvoiceID int NOT NULL, StockItemID int NOT NULL, Description nvarchar(100) NOT NULL,
    PackageTypeID int NOT NULL, Quantity int NOT NULL, UnitPrice decimal(18,2) NULL, TaxRate decimal(18,3) NOT NULL,
    TaxAmount decimal(18,2) NOT NULL, LineProfit decimal(18,2) NOT NULL, ExtendedPrice decimal(18,2) NOT NULL,
    LastEditedWhen datetime2 NOT NULL DEFAULT '2016-05-02');
CREATE TABLE Sales.CustomerTransactions (
    CustomerTransactionID int PRIMARY KEY, CustomerID int NOT NULL, InvoiceID int NULL,
    TransactionTypeID int NOT NULL, PaymentMethodID int NULL, TransactionDate date NOT NULL,
    AmountExcludingTax decimal(18,2) NOT NULL, TaxAmount decimal(18,2) NOT NULL,
    TransactionAmount decimal(18,2) NOT NULL, OutstandingBalance decimal(18,2) NOT NULL, IsFinalized bit NULL,
    LastEditedWhen datetime2 NOT NULL DEFAULT '2016-05-02');
CREATE TABLE Purchasing.PurchaseOrders (
    PurchaseOrderID int PRIMARY KEY, SupplierID int NOT NULL, OrderDate date NOT NULL,
    LastEditedWhen datetime2 NOT NULL DEFAULT '2016-05-02');
CREATE TABLE Purchasing.PurchaseOrderLines (
    PurchaseOrderLineID int PRIMARY KEY, PurchaseOrderID int NOT NULL, StockItemID int NOT NULL,
    OrderedOuters int NOT NULL, ReceivedOuters int NOT NULL, PackageTypeID int NOT NULL,
    IsOrderLineFinalized bit NOT NULL,
    LastEditedWhen datetime2 NOT NULL DEFAULT '2016-05-02');
CREATE TABLE Purchasing.SupplierTransactions (
    SupplierTransactionID int PRIMARY KEY, SupplierID int NOT NULL, PurchaseOrderID int NULL,
    SupplierInvoiceNumber nvarchar(20) NULL,
    TransactionTypeID int NOT NULL, PaymentMethodID int NULL, TransactionDate date NOT NULL,
    AmountExcludingTax decimal(18,2) NOT NULL, TaxAmount decimal(18,2) NOT NULL,
    TransactionAmount decimal(18,2) NOT NULL, OutstandingBalance decimal(18,2) NOT NULL, IsFinalized bit NULL,
    LastEditedWhen datetime2 NOT NULL DEFAULT '2016-05-02');
GO
INSERT INTO Application.Countries (CountryID, CountryName, Continent, Region, Subregion)
VALUES (1, N'Norway', N'Europe', N'Europe', N'Northern Europe');
INSERT INTO Application.StateProvinces (StateProvinceID, StateProvinceName, CountryID, SalesTerritory)
VALUES (1, N'Vestland', 1, N'Coast');
INSERT INTO Application.Cities (CityID, CityName, StateProvinceID, Location, LatestRecordedPopulation)
VALUES (1, N'Bergen', 1, CAST(0xE6100000010C0000000000304E400000000000001540 AS geography), 280000),
       (2, N'Voss', 1, NULL, 7000);
INSERT INTO Application.People (PersonID, FullName, PreferredName, IsEmployee, IsSalesperson)
VALUES (1, N'Ingrid Dale', N'Ingrid', 1, 1),
       (2, N'Omar Lund', N'Omar', 1, 0),
       (3, N'Petra Moe', N'Petra', 0, 0);
INSERT INTO Application.PaymentMethods (PaymentMethodID, PaymentMethodName)
VALUES (1, N'Transfer');
INSERT INTO Application.TransactionTypes (TransactionTypeID, TransactionTypeName)
VALUES (1, N'Invoice'),
       (2, N'Payment'),
       (3, N'Stock out'),
       (4, N'Stock in');
INSERT INTO Sales.CustomerCategories (CustomerCategoryID, CustomerCategoryName)
VALUES (1, N'Kiosk');
INSERT INTO Sales.BuyingGroups (BuyingGroupID, BuyingGroupName)
VALUES (1, N'Fjord Stores');
INSERT INTO Sales.Customers
    (CustomerID, CustomerName, BillToCustomerID, CustomerCategoryID, BuyingGroupID, PrimaryContactPersonID,
     DeliveryCityID, DeliveryPostalCode)
VALUES (1, N'Harbour Kiosk', 1, 1, 1, 3, 1, N'5003'),
       (2, N'Station Kiosk', 1, 1, NULL, 3, 2, N'5700');
INSERT INTO Purchasing.SupplierCategories (SupplierCategoryID, SupplierCategoryName)
VALUES (1, N'Sweets');
INSERT INTO Purchasing.Suppliers
    (SupplierID, SupplierName, SupplierCategoryID, PrimaryContactPersonID, PaymentDays, DeliveryPostalCode)
VALUES (1, N'Cocoa Works', 1, 3, 30, N'0150');
INSERT INTO Warehouse.Colors (ColorID, ColorName)
VALUES (1, N'Red');
INSERT INTO Warehouse.PackageTypes (PackageTypeID, PackageTypeName)
VALUES (1, N'Each'),
       (2, N'Carton');
INSERT INTO Warehouse.StockItems
    (StockItemID, StockItemName, ColorID, UnitPackageID, OuterPackageID, LeadTimeDays, QuantityPerOuter,
     IsChillerStock, TaxRate, UnitPrice, TypicalWeightPerUnit)
VALUES (1, N'Umbrella', 1, 1, 2, 14, 10, 0, 25, 20, 0.4),
       (2, N'Chocolate troll', NULL, 1, 2, 3, 24, 1, 15, 4, 0.1);
INSERT INTO Warehouse.StockItemHoldings
    (StockItemID, QuantityOnHand, BinLocation, LastStocktakeQuantity, LastCostPrice, ReorderLevel, TargetStockLevel)
VALUES (1, 37, N'A-1', 40, 12, 10, 50),
       (2, 38, N'C-2', 0, 2, 24, 96);
INSERT INTO Warehouse.StockItemTransactions
    (StockItemTransactionID, StockItemID, TransactionTypeID, CustomerID, InvoiceID, SupplierID, PurchaseOrderID,
     TransactionOccurredWhen, Quantity)
VALUES (1, 2, 4, NULL, NULL, 1, 1, '2016-04-28T08:00:00', 48),
       (2, 1, 3, 2, 1, NULL, NULL, '2016-05-02T11:00:00', -3),
       (3, 2, 3, 2, 1, NULL, NULL, '2016-05-02T11:00:00', -10);
INSERT INTO Sales.Orders (OrderID, CustomerID, SalespersonPersonID, PickedByPersonID, OrderDate)
VALUES (1, 2, 1, 2, '2016-05-01'),
       (2, 1, 1, NULL, '2016-05-02');
INSERT INTO Sales.OrderLines
    (OrderLineID, OrderID, StockItemID, Description, PackageTypeID, Quantity, UnitPrice, TaxRate, PickingCompletedWhen)
VALUES (1, 1, 1, N'Umbrella', 1, 3, 20, 25, '2016-05-02T10:00:00'),
       (2, 1, 2, N'Chocolate troll', 1, 10, 4, 15, '2016-05-02T10:00:00'),
       (3, 2, 1, N'Umbrella', 1, 5, 20, 25, NULL);
INSERT INTO Sales.Invoices (InvoiceID, CustomerID, BillToCustomerID, SalespersonPersonID, InvoiceDate)
VALUES (1, 2, 1, 1, '2016-05-02');
INSERT INTO Sales.InvoiceLines
    (InvoiceLineID, InvoiceID, StockItemID, Description, PackageTypeID, Quantity, UnitPrice, TaxRate, TaxAmount,
     LineProfit, ExtendedPrice)
VALUES (1, 1, 1, N'Umbrella', 1, 3, 20, 25, 15, 24, 75),
       (2, 1, 2, N'Chocolate troll', 1, 10, 4, 15, 6, 20, 46);
INSERT INTO Sales.CustomerTransactions
    (CustomerTransactionID, CustomerID, InvoiceID, TransactionTypeID, PaymentMethodID, TransactionDate,
     AmountExcludingTax, TaxAmount, TransactionAmount, OutstandingBalance, IsFinalized)
VALUES (1, 1, 1, 1, NULL, '2016-05-02', 100, 21, 121, 121, 0);
INSERT INTO Purchasing.PurchaseOrders (PurchaseOrderID, SupplierID, OrderDate)
VALUES (1, 1, '2016-04-25');
INSERT INTO Purchasing.PurchaseOrderLines
    (PurchaseOrderLineID, PurchaseOrderID, StockItemID, OrderedOuters, ReceivedOuters, PackageTypeID,
     IsOrderLineFinalized)
VALUES (1, 1, 2, 2, 2, 2, 1);
INSERT INTO Purchasing.SupplierTransactions
    (SupplierTransactionID, SupplierID, PurchaseOrderID, TransactionTypeID, PaymentMethodID, TransactionDate,
     AmountExcludingTax, TaxAmount, TransactionAmount, OutstandingBalance, IsFinalized)
VALUES (2, 1, 1, 2, 1, '2016-04-30', 96, 14.4, 110.4, 0, 1);
GO
-- History from before the first load, in a joined table and in a dimension's own.
WAITFOR DELAY '00:00:00.020';
UPDATE Application.StateProvinces SET SalesTerritory = N'West';
UPDATE Application.People SET PreferredName = N'Inga' WHERE PersonID = 1;
