<#import "/control/tables.ftl" as t>
<@t.table "CheckResult" "How each of the model's checks ended, for each load that reached them.">
LoadId bigint NOT NULL,
TableName nvarchar(128) NOT NULL,
CheckName nvarchar(128) NOT NULL,
Outcome varchar(8) NOT NULL,   -- passed, failed, warned, accepted
Detail nvarchar(1000) NULL,
CONSTRAINT PK_CheckResult PRIMARY KEY (LoadId, CheckName)
</@t.table>
