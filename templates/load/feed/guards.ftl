<#-- What must hold of a source before it is read. Context: Extract -->
<#import "/common.ftl" as c>

<#macro source x>
<#if !x.source.acceptsHiddenRows && (x.isRemote || dialect.hasSecurityPolicies)>
<#list x.target.table.sourceObjects.groups as group>
<@refuseRowFilters x group "@Objects" + group?is_first?then("", group?counter)/>
</#list>
</#if>
</#macro>

<#-- A user sees only the policies that it has rights on, and the rest of the check needs one. -->
<#macro refuseRowFilters x group objects>
<#local prefix = group.database???then(group.database + ".", x.prefix), sys = prefix + "sys.">

-- Row-level security hides rows without an error, also through views and functions.
<#local database = group.database???then(literal(group.database + ""), x.prefix?has_content?then(literal(x.prefix?remove_ending(".")), "QUOTENAME(DB_NAME())"))>
<#if x.isRemote>
IF OBJECT_ID(N'sys.security_policies') IS NOT NULL
</#if>
IF HAS_PERMS_BY_NAME(${database}, N'DATABASE', N'VIEW DEFINITION') = 0
<@c.fail errors.SOURCE_NOT_SET_UP x.target.table.id + ": this user cannot see whether row-level security filters its source. Add it to the role that the script in sources/ makes, or write `row_security: accept` in the source."/>
<#if x.isRemote>
IF OBJECT_ID(N'sys.security_policies') IS NOT NULL
</#if>
IF EXISTS (SELECT 1 FROM ${sys}security_policies WHERE is_enabled = 1)
BEGIN
    DECLARE ${objects} TABLE (Id int NULL);
    INSERT INTO ${objects} (Id)
    VALUES <#list group.names as name>(OBJECT_ID(${literal(prefix + name)}))<#sep>,
           </#list>;
    WHILE @@ROWCOUNT > 0 AND HAS_PERMS_BY_NAME(${literal(sys + "sql_expression_dependencies")}, N'OBJECT', N'SELECT') = 1
        INSERT INTO ${objects} (Id)
        SELECT referenced_id FROM ${sys}sql_expression_dependencies
        WHERE referencing_id IN (SELECT Id FROM ${objects})
        EXCEPT SELECT Id FROM ${objects};
<#if x.feed.name == "temporal" && !group.database??>
    INSERT INTO ${objects} (Id)
    SELECT history_table_id FROM ${sys}tables WHERE object_id = OBJECT_ID(${literal(prefix + x.source.table)});
</#if>
    IF EXISTS (SELECT 1 FROM ${sys}security_predicates AS p
               INNER JOIN ${sys}security_policies AS s ON s.object_id = p.object_id AND s.is_enabled = 1
               WHERE p.predicate_type_desc = N'FILTER' AND p.target_object_id IN (SELECT Id FROM ${objects}))
<@indent by=4><@c.fail errors.SOURCE_NOT_SET_UP x.target.table.id + ": row-level security filters its source, and a hidden row would be missed or taken for deleted. See that the policy shows the loader every row that it needs, then write `row_security: accept` in the source."/></@indent>
END;
</#macro>
