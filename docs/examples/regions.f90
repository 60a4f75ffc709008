! Prints the energy of a step on this rank's GPU, and its free memory. Build it with:
! gfortran -o regions $(pkg-config --variable=fortran zesd) regions.f90 $(pkg-config --libs zesd)
program regions
  use, intrinsic :: iso_fortran_env, only: int64, real64
  use zesd
  implicit none
  type(zesd_region) :: step
  real(real64) :: joules
  integer(int64) :: free, total
  character(256) :: error

  call zesd_region_begin(step)
  call sleep(2) ! Your work goes here.
  call zesd_region_end(step)
  if (zesd_region_joules(step, joules, error=error) == 0) then
    print '(f0.1, a)', joules, ' J'
  else
    print '(2a)', 'unknown: ', trim(error)
  end if
  if (zesd_memory(free_bytes=free, total_bytes=total) == 0) then
    print '(i0, a, i0, a)', free, ' of ', total, ' bytes are free'
  end if
end program
