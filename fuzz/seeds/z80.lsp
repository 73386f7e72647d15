{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"initializationOptions":{"dialect":"sjasmplus"}}}
{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":"file:///p.z80","languageId":"","version":1,"text":"m macro x\n ld a,x\n endm\nloop: m 1\n.in: djnz loop\n"}}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/hover","params":{"textDocument":{"uri":"file:///p.z80"},"position":{"line":4,"character":11}}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/completion","params":{"textDocument":{"uri":"file:///p.z80"},"position":{"line":4,"character":11}}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/signatureHelp","params":{"textDocument":{"uri":"file:///p.z80"},"position":{"line":4,"character":11}}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/definition","params":{"textDocument":{"uri":"file:///p.z80"},"position":{"line":4,"character":11}}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/documentHighlight","params":{"textDocument":{"uri":"file:///p.z80"},"position":{"line":4,"character":11}}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/prepareRename","params":{"textDocument":{"uri":"file:///p.z80"},"position":{"line":4,"character":11}}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/references","params":{"textDocument":{"uri":"file:///p.z80"},"position":{"line":4,"character":11},"context":{"includeDeclaration":true}}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/rename","params":{"textDocument":{"uri":"file:///p.z80"},"position":{"line":4,"character":11},"newName":"again"}}
{"jsonrpc":"2.0","method":"textDocument/didChange","params":{"textDocument":{"uri":"file:///p.z80","version":2},"contentChanges":[{"range":{"start":{"line":4,"character":11},"end":{"line":4,"character":12}},"text":"x"}]}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/codeAction","params":{"textDocument":{"uri":"file:///p.z80"},"range":{"start":{"line":0,"character":0},"end":{"line":9,"character":0}},"context":{"diagnostics":[]}}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/documentSymbol","params":{"textDocument":{"uri":"file:///p.z80"}}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/semanticTokens/full","params":{"textDocument":{"uri":"file:///p.z80"}}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/formatting","params":{"textDocument":{"uri":"file:///p.z80"},"options":{"tabSize":4,"insertSpaces":true}}}
{"jsonrpc":"2.0","method":"workspace/didChangeConfiguration","params":{"settings":{"asmlab":{"strict":true,"defines":{"A":1}}}}}
{"jsonrpc":"2.0","method":"textDocument/didClose","params":{"textDocument":{"uri":"file:///p.z80"}}}
{"jsonrpc":"2.0","id":3,"method":"shutdown"}
!Content-Length: 33
!
!{"jsonrpc":"2.0","method":"exit"}
