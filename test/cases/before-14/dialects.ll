%pair = type { i32, i32 }

define void @fill(ptr sret(%pair) %0, ptr byval(%pair) %1, ptr %2) {
  %4 = atomicrmw add ptr %2, i32 1 seq_cst, align 4
  %5 = cmpxchg ptr %2, i32 %4, i32 poison monotonic acquire, align 4
  call void asm "", "=*m"(ptr elementtype(i32) %2)
  br label %6

6:
  ret void
}
