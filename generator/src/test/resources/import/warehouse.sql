CREATE SEQUENCE dbo.GuestKeys AS int START WITH 6;
GO
CREATE TABLE dbo.DimDay (DayKey int NOT NULL PRIMARY KEY, FullDate date NOT NULL, Month_Name varchar(10) NOT NULL, Season int NULL);
CREATE TABLE dbo.DimGuest (
    GuestKey int NOT NULL PRIMARY KEY, Code varchar(5) NOT NULL, Town nvarchar(20) NOT NULL, Initial AS LEFT(Town, 1),
    Row_Start_Date datetime2 NOT NULL, Row_End_Date datetime2 NOT NULL, [Lineage Key] int NOT NULL);
ALTER TABLE dbo.DimGuest ADD CONSTRAINT DF_GuestKey DEFAULT (NEXT VALUE FOR dbo.GuestKeys) FOR GuestKey;
CREATE TABLE dbo.DimRoom ([Room Key] bigint IDENTITY(1, 1) PRIMARY KEY, No int NOT NULL UNIQUE, Rate decimal(8,2) NOT NULL);
CREATE TABLE dbo.FactStay (
    StayKey bigint IDENTITY(1, 1) PRIMARY KEY, Booking int NOT NULL UNIQUE,
    GuestKey int NOT NULL REFERENCES dbo.DimGuest (GuestKey), [Room Key] bigint NULL,
    ArrivalDayKey int NOT NULL, DepartureDayKey int NOT NULL, Nights int NOT NULL);
GO
INSERT dbo.DimDay VALUES (0, '1900-01-01', 'Unknown', NULL), (20240301, '2024-03-01', 'March', 1);
INSERT dbo.DimGuest (GuestKey, Code, Town, Row_Start_Date, Row_End_Date, [Lineage Key])
VALUES (5, 'ann', N'Oslo', '2020-01-01', '9999-12-31', 3);
INSERT dbo.DimRoom VALUES (12, 90);
INSERT dbo.FactStay VALUES (100, 5, 1, 20240301, 20240301, 2);

CREATE TABLE src.Guest (Code varchar(5), Town nvarchar(20));
CREATE TABLE src.Room (No int, Rate decimal(8,2));
CREATE TABLE src.Stay (Booking int, GuestCode varchar(5), RoomNo int, Arrived date, Left_ date, Nights int);
INSERT src.Guest VALUES ('ann', N'Oslo');
INSERT src.Room VALUES (12, 90);
INSERT src.Stay VALUES (100, 'ann', 12, '2024-03-01', '2024-03-01', 2), (101, 'bo', NULL, '2024-03-02', NULL, 1);
