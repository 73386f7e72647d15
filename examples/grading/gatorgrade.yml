- description: "largest is right for short lists"
  command: "asmlab test largest.test.toml --only 'short lists'"
- description: "largest is right for negative numbers"
  command: "asmlab test largest.test.toml --only 'negative numbers'"
