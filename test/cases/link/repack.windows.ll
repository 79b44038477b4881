target datalayout = "e-m:x-p:32:32-i64:64-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc"
@alias = alias void (i8, i64), ptr @standard
define void @plain() { ret void }
define x86_stdcallcc void @standard(i8, i64) { ret void }
define x86_fastcallcc void @fast(ptr sret(i64), ptr byval([9 x i8])) { ret void }
define x86_vectorcallcc void @vector(double) { ret void }
define x86_stdcallcc void @variadic(i32, ...) { ret void }
define x86_stdcallcc void @"?cxx"(i32) { ret void }
