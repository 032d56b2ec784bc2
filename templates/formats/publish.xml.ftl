<#ftl output_format="XML">
<#-- Context: SqlProject -->
<?xml version="1.0" encoding="utf-8"?>
<!-- ${it.banner}. A publish with this profile drops nothing that a DBA has added. -->
<Project xmlns="http://schemas.microsoft.com/developer/msbuild/2003">
  <PropertyGroup>
    <ProfileVersionNumber>1</ProfileVersionNumber>
    <!-- The project is built for SQL Server. Without this, a publish refuses Azure SQL. -->
    <AllowIncompatiblePlatform>True</AllowIncompatiblePlatform>
    <BlockOnPossibleDataLoss>True</BlockOnPossibleDataLoss>
    <IgnoreColumnOrder>True</IgnoreColumnOrder>
    <ScriptDatabaseOptions>False</ScriptDatabaseOptions>
<#list ["Objects", "Indexes", "Constraints", "DmlTriggers", "Statistics", "ExtendedProperties"] as kind>
    <Drop${kind}NotInSource>False</Drop${kind}NotInSource>
</#list>
  </PropertyGroup>
</Project>
