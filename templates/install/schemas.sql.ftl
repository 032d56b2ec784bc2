<#-- Context: Warehouse -->
<#import "/install/schemas.ftl" as schemas>
<@schemas.create it/>
