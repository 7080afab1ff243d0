# Also what NO_COLOR gives.
text: default
muted: default
strong: bold
accent: bold
border: default
focus: bold
selection: reverse
key: bold
pass: default
fail: bold
warning: default
fresh: reverse bold
marked: bold
keyword: bold
type: default
function: default
string: default
number: default
comment: italic
added: default
removed: default
