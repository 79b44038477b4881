; ModuleID = '<stdin>'
source_filename = "<stdin>"

%object = type opaque

@kept = global void (i8*)* @objc_release

declare void @objc_release(i8*)

declare i8* @objc_autorelease(i32)

define %object* @own(%object* %given, i8** %slot) {
  %pool = call i8* @llvm.objc.autoreleasePoolPush()
  %1 = bitcast %object* %given to i8*
  %owned = tail call i8* @llvm.objc.retain(i8* %1)
  %2 = bitcast i8* %owned to %object*
  %nothing = call i8* @llvm.objc.retain(i8* null)
  %3 = bitcast i8* %nothing to %object*
  call void @llvm.objc.storeStrong(i8** %slot, i8* %pool)
  %locked = call i32 @llvm.objc.sync.enter(i8* %pool)
  %misfit = call i8* @objc_autorelease(i32 %locked)
  call void (...) @llvm.objc.clang.arc.use(%object* %2, i8* %pool)
  call void @llvm.objc.release(i8* %pool)
  ret %object* %2
}

; Function Attrs: nounwind
declare void @llvm.objc.clang.arc.use(...) #0

; Function Attrs: nounwind
declare i8* @llvm.objc.autorelease(i8*) #0

; Function Attrs: nounwind
declare i8* @llvm.objc.autoreleasePoolPush() #0

; Function Attrs: nounwind
declare void @llvm.objc.release(i8*) #0

; Function Attrs: nounwind
declare i8* @llvm.objc.retain(i8*) #0

; Function Attrs: nounwind
declare void @llvm.objc.storeStrong(i8**, i8*) #0

; Function Attrs: nounwind
declare i32 @llvm.objc.sync.enter(i8*) #0

attributes #0 = { nounwind }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"clang.arc.retainAutoreleasedReturnValueMarker", !"mov\09fp, fp\09\09; marker"}
