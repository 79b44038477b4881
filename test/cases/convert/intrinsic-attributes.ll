; Declarations as an optimiser leaves them. LLVM gives each intrinsic its own attributes back when it loads one.
declare i32 @llvm.ctlz.i32(i32, i1 immarg) mustprogress nounwind
declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1 immarg) mustprogress
declare void @llvm.assume(i1) mustprogress
declare void @llvm.trap()
declare void @llvm.made.up() mustprogress
