; on: x86_64; levels: late
; Without !noundef, a value outside its !range is only poison, and here nothing uses it.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
@cell = global i32 9
define i32 @pick(ptr %p, i1 %valid) noinline {
  %trusted = load i32, ptr %p, !range !0
  br i1 %valid, label %use, label %check
use:
  ret i32 %trusted
check:
  %plain = load i32, ptr %p
  %large = icmp ugt i32 %plain, 3
  %r = select i1 %large, i32 0, i32 1
  ret i32 %r
}
define i32 @main() {
  %r = call i32 @pick(ptr @cell, i1 false)
  ret i32 %r
}
!0 = !{i32 0, i32 4}
