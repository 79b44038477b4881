^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (guid: 1, summaries: (alias: (module: ^0, flags: (linkage: external), aliasee: ^2)))
^2 = gv: (guid: 2)
^3 = gv: (guid: 3, summaries: (alias: (module: ^0, flags: (linkage: external), aliasee: null)))
