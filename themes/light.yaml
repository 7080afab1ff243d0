text: 235 on 231
muted: 242
strong: 16 bold
accent: 25 bold
border: 248
focus: 25
selection: 231 on 25
key: 25 bold
pass: 28
fail: 160 bold
warning: 130
fresh: 130 reverse bold
marked: on 230 bold
keyword: 90
type: 30
function: 19
string: 22
number: 124
comment: 243 italic
added: 28
removed: 160
