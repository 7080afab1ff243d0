text: 252 on 234
muted: 246
strong: 231 bold
accent: 75 bold
border: 240
focus: 75
selection: 231 on 25
key: 75 bold
pass: 78
fail: 203 bold
warning: 221
fresh: 221 reverse bold
marked: on 237 bold
keyword: 177
type: 80
function: 153
string: 114
number: 215
comment: 245 italic
added: 78
removed: 203
