!kept = !{!0}
!0 = !DIGlobalVariable(isDefinition: false)
@needs15 = global ptr null
