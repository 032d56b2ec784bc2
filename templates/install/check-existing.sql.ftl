<#-- Context: Warehouse -->
<#import "/common.ftl" as c>
<#import "/install/ddl.ftl" as ddl>
<#import "/install/shape.ftl" as shape>
<@batch>
-- A new table must not exist yet, and an adopted or external one must fit the model.
-- Every mismatch is reported at once.
<@shape.begin/>

<#list it.installs?filter(install -> !install.isForeign) as install>
EXEC ${etl}.[CheckUnused] ${argument(install.table.name)}, ${argument(install.table.name.name.text)};
</#list>
<#list it.loads?filter(load -> !load.target.isFact && load.currentView??) as load>
IF OBJECT_DEFINITION(OBJECT_ID(${load.currentView.literal})) NOT LIKE N'%Starsmith replaces this view%'
    INSERT INTO #Mismatch VALUES (${literal(load.currentView.plain + " exists, and Starsmith would replace it with its own view; rename it or drop it")});
</#list>
<#list it.installs?filter(install -> install.isForeign) as install>
<#assign table = install.table, t = install.target>

IF NOT EXISTS (SELECT 1 FROM ${etl}.[TableState] WHERE TableName = ${t.id})
BEGIN
<@indent>
<@shape.check install install.isAdopted/>
<#if install.isAdopted && table.isColumnstore>
IF ${ddl.isStoredAs(table, 1)}
    INSERT INTO #Mismatch VALUES (${literal(ddl.cannotBeColumnstore(table))});
</#if>
<#assign real = t.hasUnknownMember?then(t.isNotUnknown("o"), "")>
IF @Fits = 1
<@indent>
<@c.deferred>
<#list install.isAdopted?then(install.checkedIndexes, []) as index>
IF EXISTS (SELECT 1 FROM ${table.name}<#if index.filter??> WHERE ${index.filter}</#if> GROUP BY ${index.columns?join(", ")} HAVING COUNT(*) > 1)
    INSERT INTO #Mismatch VALUES (${literal(table.name.plain + " has several rows with the same " + index.columns?map(n -> n.text)?join(", ") + t.isFact?then("; correct its `grain`", t.isVersioned?then("; correct its `key`", "; correct its `key`, or write `scd: 2` if it keeps versions")))});
</#list>
<#if t.isExternal>
IF EXISTS (SELECT 1 FROM ${table.name} AS o
           WHERE <#list t.key as part>${part.of("o")} IS NOT NULL<#sep> AND </#list>${c.also(real)}<#if t.isVersioned> AND ${t.isCurrent("o")}</#if>
           GROUP BY ${t.keyOf("o")} HAVING COUNT(*) > 1)
    INSERT INTO #Mismatch VALUES (${literal(table.name.plain + " has several current rows with one key; if it keeps versions, write `scd: 2`")});
<#elseif t.isVersioned && !t.isFact>
IF EXISTS (SELECT 1
           FROM (SELECT ${t.validTo.of("o")} AS ValidTo, ${t.currentness("o")} AS IsCurrent,
                        LEAD(${t.validFrom.of("o")}) OVER (PARTITION BY ${t.keyOf("o")} ORDER BY ${t.validFrom.of("o")}) AS NextFrom
                 FROM ${table.name} AS o${c.where([real])}) AS v
           WHERE CASE WHEN NextFrom IS NULL AND IsCurrent = 1 OR NextFrom = ValidTo AND IsCurrent = 0 THEN 0 ELSE 1 END = 1)
    INSERT INTO #Mismatch VALUES (${literal(table.name.plain + " has a version that does not end where the next begins, or a last version that is not the current one" + t.hasCurrentFlag?then("", "; if those end at another time than " + t.endOfTime + ", write it as `end_of_time`"))});
<#elseif t.isCalendar && t.hasUnknownMember>
IF EXISTS (SELECT 1 FROM ${table.name} AS o
           WHERE ${real} AND ${t.surrogate.of("o")} <> ${t.dateKey("o")})
    INSERT INTO #Mismatch VALUES (${literal(table.name.plain + " has a key that is not its date as yyyymmdd; write `unknown_key` if it is the unknown member's, or else take the table as `external`")});
</#if>
</@c.deferred>
</@indent>
</@indent>
END;
</#list>

<@shape.end/>
</@batch>
