; on: x86_64
; For LLVM 14, where an i128 is aligned to 8 bytes and an i192 takes 24.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
%pair = type { i64, i128 }
@pairs = global [2 x %pair] [%pair { i64 1, i128 2 }, %pair { i64 3, i128 4 }]
@wide = global [2 x i192] [i192 5, i192 -6]
@one = global i64 1
define i32 @main() {
  %i = load volatile i64, i64* @one
  %p = getelementptr [2 x %pair], [2 x %pair]* @pairs, i64 0, i64 %i, i32 1
  %q = getelementptr [2 x i192], [2 x i192]* @wide, i64 0, i64 %i
  %v = load volatile i128, i128* %p
  %w = load volatile i192, i192* %q
  %start = ptrtoint [2 x %pair]* @pairs to i64
  %end = ptrtoint i128* %p to i64
  %offset = sub i64 %end, %start
  %byte = load volatile i8, i8* getelementptr (i8, i8* bitcast ([2 x i192]* @wide to i8*), i64 24)
  %a = icmp ne i64 %offset, 32
  %b = icmp ne i128 %v, 4
  %c = icmp ne i192 %w, -6
  %d = icmp ne i8 %byte, -6
  %ab = or i1 %a, %b
  %cd = or i1 %c, %d
  %wrong = or i1 %ab, %cd
  %status = zext i1 %wrong to i32
  ret i32 %status
}
