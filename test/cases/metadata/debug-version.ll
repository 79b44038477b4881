; Without the flag, LLVM drops the debug info unread, faults and all.
define void @f() !dbg !1 {
  ret void, !dbg !DILocation(scope: !1)
}
!llvm.dbg.cu = !{!1}
!1 = !DIFile(filename: "m.c", directory: "/")
