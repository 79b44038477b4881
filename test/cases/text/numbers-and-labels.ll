; Numbers of every length around the eight digits that are read at once, and fields in and out of their usual order.
@lengths = global [6 x i64] [i64 7, i64 1234567, i64 12345678, i64 -9876543, i64 999999, i64 1000001000000]

!named = !{!0, !1, !2, !3}

!0 = !DIBasicType(name: "a", size: 8, align: 1000000, encoding: DW_ATE_signed)
!1 = !DIBasicType(name: "b",size:16, encoding: DW_ATE_signed, align:007)
!2 = !DIBasicType(size: 32, name:"c", "align": 9)
!3 = !DIFile(filename: "d", directory: "e")
