{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"initializationOptions":{"machine":"riscv32"}}}
{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":"file:///m.s","languageId":"","version":1,"text":".eqv N 3\n.macro twice %r\nadd %r,%r,%r\n.end_macro\n"}}}
{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":"file:///asmlab.toml","languageId":"","version":1,"text":"version = 1\nprogram = [\"p.s\"]\n"}}}
{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":"file:///p.s","languageId":"","version":1,"text":".include \"m.s\"\nloop: twice t0 # é😀\r\n  bnez t0, loop\n.data\nx: .word N\n"}}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/hover","params":{"textDocument":{"uri":"file:///p.s"},"position":{"line":2,"character":12}}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/completion","params":{"textDocument":{"uri":"file:///p.s"},"position":{"line":2,"character":12}}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/signatureHelp","params":{"textDocument":{"uri":"file:///p.s"},"position":{"line":2,"character":12}}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/definition","params":{"textDocument":{"uri":"file:///p.s"},"position":{"line":2,"character":12}}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/documentHighlight","params":{"textDocument":{"uri":"file:///p.s"},"position":{"line":2,"character":12}}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/prepareRename","params":{"textDocument":{"uri":"file:///p.s"},"position":{"line":2,"character":12}}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/references","params":{"textDocument":{"uri":"file:///p.s"},"position":{"line":2,"character":12},"context":{"includeDeclaration":true}}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/rename","params":{"textDocument":{"uri":"file:///p.s"},"position":{"line":2,"character":12},"newName":"again"}}
{"jsonrpc":"2.0","method":"textDocument/didChange","params":{"textDocument":{"uri":"file:///p.s","version":2},"contentChanges":[{"range":{"start":{"line":2,"character":12},"end":{"line":2,"character":13}},"text":"x"}]}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/codeAction","params":{"textDocument":{"uri":"file:///p.s"},"range":{"start":{"line":0,"character":0},"end":{"line":9,"character":0}},"context":{"diagnostics":[]}}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/documentSymbol","params":{"textDocument":{"uri":"file:///p.s"}}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/semanticTokens/full","params":{"textDocument":{"uri":"file:///p.s"}}}
{"jsonrpc":"2.0","id":2,"method":"textDocument/formatting","params":{"textDocument":{"uri":"file:///p.s"},"options":{"tabSize":4,"insertSpaces":true}}}
{"jsonrpc":"2.0","method":"workspace/didChangeConfiguration","params":{"settings":{"asmlab":{"strict":true,"defines":{"A":1}}}}}
{"jsonrpc":"2.0","method":"textDocument/didClose","params":{"textDocument":{"uri":"file:///p.s"}}}
{"jsonrpc":"2.0","id":3,"method":"shutdown"}
!Content-Length: 33
!
!{"jsonrpc":"2.0","method":"exit"}
