text: 231 on 16
muted: 231
strong: 231 bold
accent: 51 bold
border: 231
focus: 226 bold
selection: 16 on 226 bold
key: 51 bold
pass: 46 bold
fail: 203 bold
warning: 226 bold
fresh: 51 reverse bold
marked: bold underline
keyword: 51
type: 231
function: 231
string: 46
number: 226
comment: 231 italic
added: 46
removed: 213
