-- Sequences, opaque types, times of day and the Agent job. docs/evidence.md explains the format.

-- uses: CREATE SEQUENCE, START, INCREMENT BY, NEXT VALUE
-- record: simulator docs/claude/sequences.md
CREATE SEQUENCE dbo.keys AS int START WITH 5 INCREMENT BY 1
CREATE TABLE town (id int NOT NULL CONSTRAINT DF_town DEFAULT (NEXT VALUE FOR dbo.keys), name varchar(9) NULL)
INSERT INTO town (id, name) VALUES (0, 'none'); INSERT INTO town (name) SELECT * FROM (SELECT DISTINCT 'Ely' AS name FROM town) AS n
MERGE town AS o USING (SELECT 'Hull' AS name) AS n ON n.name = o.name WHEN NOT MATCHED THEN INSERT (name) VALUES (n.name);
SELECT id, name FROM town ORDER BY id
=> 0|none; 5|Ely; 6|Hull

-- uses: type geography, CAST to geography
-- record: simulator docs/claude/spatial.md
CREATE TABLE pin (place geography NULL)
INSERT INTO pin (place) VALUES (CAST(0xE6100000010C0000000000304E400000000000001540 AS geography))
SELECT DATALENGTH(CAST(place AS varbinary(max))) FROM pin; SELECT system_type_id + 0, user_type_id FROM sys.columns WHERE object_id = OBJECT_ID('pin')
=> 22; 240|130

-- uses: type xml, CAST to xml
-- record: bitsql harness/corpus/xml/type.cases.json
CREATE TABLE note (body xml NULL)
INSERT INTO note (body) VALUES (CAST(N'<to>Ann</to>' AS xml)); SELECT CAST(body AS nvarchar(max)) FROM note
=> <to>Ann</to>

-- uses: DATEPART(hour), DATEPART(minute)
-- record: bitsql harness/corpus/functions/date.cases.json
DECLARE @t time = '23:59:59.9'; SELECT DATEPART(hour, @t) * 100 + DATEPART(minute, @t)
=> 2359

-- The record is of sys.sql_modules, whose text this function returns.
-- uses: OBJECT_DEFINITION()
-- record: bitsql harness/corpus/catalog/modules.sql
CREATE VIEW names AS SELECT name /* marked */ FROM town
SELECT CASE WHEN OBJECT_DEFINITION(OBJECT_ID('names')) LIKE N'%marked%' THEN 1 ELSE 0 END, OBJECT_DEFINITION(OBJECT_ID('absent'))
=> 1|NULL

-- The sandbox has no msdb, and a probe must leave no job on a server, so these calls are only compiled.
-- uses: sp_add_job, sp_add_jobstep, sp_add_jobschedule, sp_add_jobserver
-- record: simulator docs/claude/agent.md
CREATE PROCEDURE schedule AS EXEC msdb.dbo.sp_add_job @job_name = N'j'; EXEC msdb.dbo.sp_add_jobstep @job_name = N'j', @step_name = N's'; EXEC msdb.dbo.sp_add_jobschedule @job_name = N'j', @name = N'n'; EXEC msdb.dbo.sp_add_jobserver @job_name = N'j'
SELECT SIGN(OBJECT_ID('schedule'))
=> 1
