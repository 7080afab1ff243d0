# Keeps the terminal's own background, with mid tones that read on dark and on light.
# A style is a colour, "on" and a colour, and any of bold, dim, italic, underline and reverse.
text: default
muted: 244
strong: bold
accent: 32 bold
border: 244
focus: 32
selection: reverse
key: 32 bold
pass: 34
fail: 196 bold
warning: 172
fresh: 166 reverse bold
marked: bold
keyword: 134
type: 31
function: default
string: 64
number: 166
comment: 244 italic
added: 34
removed: 167
