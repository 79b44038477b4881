target triple = "x86_64-pc-windows-msvc"
declare ptr @llvm.objc.retain(ptr)
define internal ptr @objc_retain(ptr %p) { ret ptr null }
define ptr @f(ptr %p) { %r = call ptr @llvm.objc.retain(ptr %p)
 ret ptr %r }
