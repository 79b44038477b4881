!0 = !DIFile(filename: "a.c")
!1 = !DIBasicType(name: "int", sise: 32)
!2 = !DISubprogram(name: "f", spFlags: DISPFlagDefinition)
