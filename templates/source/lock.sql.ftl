<#-- Context: Inspection. What `starsmith lock` asks a source. -->
<#import "/source/describe.ftl" as describe>
<@batch>
<@describe.select it true/>
</@batch>
