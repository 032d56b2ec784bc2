<#ftl output_format="XML">
<#-- Context: SqlProject -->
<?xml version="1.0" encoding="utf-8"?>
<!-- ${it.banner}. Change the model, not this file. -->
<Project DefaultTargets="Build">
  <Sdk Name="Microsoft.Build.Sql" Version="2.1.0" />
  <PropertyGroup>
    <Name>${it.name}</Name>
    <DSP>Microsoft.Data.Tools.Schema.Sql.${it.platform}DatabaseSchemaProvider</DSP>
    <ModelCollation>1033, CI</ModelCollation>
    <!-- Procedures name source tables, which are no part of this project. -->
    <SuppressTSqlWarnings>71502;71562</SuppressTSqlWarnings>
  </PropertyGroup>
  <ItemGroup>
    <Build Remove="scripts/*.sql" />
    <PreDeploy Include="scripts/pre-deployment.sql" />
    <PostDeploy Include="scripts/post-deployment.sql" />
  </ItemGroup>
</Project>
