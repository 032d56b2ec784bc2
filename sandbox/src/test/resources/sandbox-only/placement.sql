-- Where tables and indexes lie. Records: sql-server-simulator's partitioning.md, and Microsoft's create-index.
SET QUOTED_IDENTIFIER ON
ALTER DATABASE CURRENT ADD FILEGROUP Cold
CREATE PARTITION FUNCTION Years (int) AS RANGE RIGHT FOR VALUES (2023, 2024)
CREATE PARTITION SCHEME ByYear AS PARTITION Years ALL TO ([PRIMARY])
CREATE VIEW lies AS SELECT OBJECT_NAME(i.object_id) AS t, i.index_id AS i, d.name FROM sys.indexes AS i JOIN sys.data_spaces AS d ON d.data_space_id = i.data_space_id
CREATE TABLE p (id int NOT NULL, y int NOT NULL, b bigint) ON ByYear (y)
SELECT index_id, column_id, key_ordinal, partition_ordinal FROM sys.index_columns WHERE object_id = OBJECT_ID('p')
=> 0|2|0|1
CREATE UNIQUE INDEX u ON p (id)
=> error 1908
CREATE UNIQUE INDEX u ON p (id) ON [default]
=> error 1908
CREATE UNIQUE INDEX u ON p (id) ON Cold; CREATE INDEX n ON p (id)
SELECT name FROM lies WHERE t = 'p' AND i = 3
=> ByYear
CREATE INDEX wide ON p (id) ON ByYear (b)
=> error 7726
ALTER TABLE p ALTER COLUMN y bigint NOT NULL
=> error 5074
CREATE CLUSTERED COLUMNSTORE INDEX cc ON p ON Cold
=> error 35316
CREATE CLUSTERED INDEX c ON p (id) ON Cold
CREATE CLUSTERED COLUMNSTORE INDEX cc ON p
=> error 35372
DROP INDEX c ON p; SELECT name FROM lies WHERE t = 'p' AND i = 0
=> Cold
CREATE CLUSTERED COLUMNSTORE INDEX cc ON p ON ByYear (y)
=> error 35316
ALTER DATABASE CURRENT MODIFY FILEGROUP Cold DEFAULT
CREATE TABLE q (note nvarchar(max)); SELECT name FROM lies WHERE t = 'q'
=> Cold
SELECT name FROM sys.filegroups WHERE is_default = 1 AND type = 'FG'
=> Cold
CREATE CLUSTERED COLUMNSTORE INDEX cc ON q
=> error 35343
ALTER DATABASE CURRENT SET COMPATIBILITY_LEVEL = 140
CREATE CLUSTERED COLUMNSTORE INDEX cc ON q
SELECT compatibility_level, CAST(SERVERPROPERTY('ProductMajorVersion') AS int) FROM sys.databases WHERE name = DB_NAME()
=> 140|14
