# SPDX-License-Identifier: GPL-2.0-or-later
# make dist && rpmbuild -tb build/lml_slurm-*.tar.gz
# Add "--without ib" to leave out InfiniBand, or --define "slurm_prefix DIR" for a Slurm
# that is in no package.
%bcond_without ib

# The static library hides its private names with objcopy, which cannot see into LTO objects.
%global _lto_cflags %{nil}
%if %{defined slurm_prefix}
%global __requires_exclude ^libslurm
%endif
%global settings PREFIX=%{_prefix} LIBDIR=%{_libdir} WITH_IB=%{with ib} SLURM_PREFIX=%{?slurm_prefix}

Name:           lml_slurm
Version:        1.2.0
Release:        1%{?dist}
Summary:        Show a Slurm cluster's nodes and jobs under their switches
License:        GPL-2.0-or-later
Source0:        %{name}-%{version}.tar.gz

BuildRequires:  gcc make pkgconfig
BuildRequires:  jansson-devel >= 2.13
BuildRequires:  libsmartcols-devel libxml2-devel libxslt-devel libyaml-devel zlib-devel
%if %{undefined slurm_prefix}
BuildRequires:  slurm-devel
# For scontrol and sbatch, where libslurm is in a package of its own.
Requires:       slurm
%endif
%if %{with ib}
BuildRequires:  rdma-core-devel
%endif

%description
Writes the state of a Slurm cluster as LML for Eclipse PTP, as a web page or
on the terminal, and answers questions about the placement of jobs in the
network.

%package devel
Summary:        Header and static library of lml_slurm
Requires:       %{name}%{?_isa} = %{version}-%{release}

%description devel
For programs that ask where the nodes of their Slurm job sit in the network.

%prep
%setup -q

%build
%set_build_flags
%make_build %{settings}

%install
%set_build_flags
%make_install %{settings}
# rpm looks for what a library provides only if it is executable.
chmod 755 %{buildroot}%{_libdir}/liblml_slurm.so.*
%if %{defined slurm_prefix}
# The run path is how the program finds the site's libslurm. check-rpaths, which runs at the end of
# this section, must accept a standard folder (1) and any other absolute path (2).
export QA_RPATHS=$((1 | 2))
%endif

%check
./lml_slurm -i samples/cluster.txt -o state.xml
./lml_slurm -i state.xml | cmp - state.xml

%files
%license LICENSE
%doc README.md doc
%{_bindir}/lml_slurm
%{_libdir}/liblml_slurm.so.*
%{_datadir}/lml_slurm
%{_datadir}/bash-completion/completions/lml_slurm
%{_mandir}/man1/lml_slurm.1*

%files devel
%{_includedir}/lml_slurm.h
%{_libdir}/liblml_slurm.a
%{_libdir}/liblml_slurm.so
%{_libdir}/pkgconfig/lml_slurm.pc
