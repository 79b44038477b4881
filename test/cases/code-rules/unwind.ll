define void @f(ptr %p) personality ptr @f {
entry:
  invoke void %p() to label %next unwind label %done

next:
  br label %pad

pad:
  %a = landingpad i32 cleanup
  br label %done

done:
  ret void
}

define void @into_itself(ptr %p) personality ptr @f {
entry:
  invoke void %p() to label %done unwind label %cleanup

cleanup:
  %a = cleanuppad within none []
  cleanupret from %a unwind label %cleanup

done:
  ret void
}
