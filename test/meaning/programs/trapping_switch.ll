; on: x86_64
; For LLVM 14. Two edges of a switch carry the division, and neither is taken.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
@hook = extern_weak global i8
@choice = global i32 0
define i32 @main() {
entry:
  %c = load volatile i32, i32* @choice
  switch i32 %c, label %absent [i32 1, label %join
                                i32 2, label %join]
absent:
  store volatile i32 0, i32* @choice
  br label %join
join:
  %r = phi i64 [ srem (i64 100, i64 ptrtoint (i8* @hook to i64)), %entry ], [ srem (i64 100, i64 ptrtoint (i8* @hook to i64)), %entry ], [ 0, %absent ]
  %other = phi i32 [ 5, %entry ], [ 5, %entry ], [ 0, %absent ]
  %t = trunc i64 %r to i32
  %status = or i32 %t, %other
  ret i32 %status
}
