; on: x86_64
; Members, nested and in arrays, are where the data layout puts them, whoever reads them as bytes.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
%inner = type { i8, i128 }
%outer = type { i32, [2 x %inner], i16 }
@items = global [2 x %outer] [%outer zeroinitializer, %outer { i32 1, [2 x %inner] [%inner { i8 2, i128 3 }, %inner { i8 4, i128 5 }], i16 6 }]
@last = global ptr getelementptr (%outer, ptr @items, i64 1, i32 2)
@one = global i64 1
define i32 @main() {
  %i = load volatile i64, ptr @one
  %wide = getelementptr [2 x %outer], ptr @items, i64 0, i64 %i, i32 1, i64 %i, i32 1
  store volatile i128 7, ptr %wide
  %a = load volatile i8, ptr getelementptr (i8, ptr @items, i64 160)
  %b = load volatile i8, ptr getelementptr (i8, ptr @items, i64 128)
  %p = load volatile ptr, ptr @last
  %same = icmp eq ptr %p, getelementptr (i8, ptr @items, i64 176)
  %c = load volatile i8, ptr %p
  %ab = mul i8 %a, %b
  %abc = mul i8 %ab, %c
  %right = icmp eq i8 %abc, 126
  %both = and i1 %right, %same
  %status = select i1 %both, i32 0, i32 1
  ret i32 %status
}
