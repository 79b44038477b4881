!kept = !{!0}
!0 = !DIBasicType(name: "huge", size: i65 -1)
