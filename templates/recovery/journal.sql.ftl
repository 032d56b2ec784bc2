<#-- Context: Journal -->
<#import "/control/tables.ftl" as t>
<@t.named it.name "What loads have overwritten or deleted in ${it.table.name.plain}, for Undo. Loads rely on the order of its columns."
    "CREATE UNIQUE ${dialect.hasStorageOptions?then('CLUSTERED ', '')}INDEX UX_Journal ON ${it.name} (_ByLoad, _Step);">
_ByLoad bigint NOT NULL,
_Operation char(1) NOT NULL,   -- R: a row as it was; C: a version before it was closed; L: the lowest new key
<#list it.declarations as column>
${column},
</#list>
_Step bigint IDENTITY(1, 1) NOT NULL
</@t.named>
