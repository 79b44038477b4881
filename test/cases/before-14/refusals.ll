@split = global i32 0, partition "part"

declare void @by_reference(ptr byref(i32))
declare void @asynchronous(ptr swiftasync)

define void @code(ptr %p) {
  call void @by_reference(ptr byref(i32) %p)
  call void @asynchronous(ptr swiftasync %p)
  %old = atomicrmw add ptr %p, i64 1 seq_cst, align 4
  call void asm unwind "", ""()
  callbr void asm "", "!i"() to label %next [label %other]
next:
  ret void
other:
  ret void
}
