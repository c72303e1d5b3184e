/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where the program lml_slurm is. The Makefile writes these, once for the libraries that stay in
 * the build tree and once for those that are installed. */
#ifndef LML_API_PROGRAM_PATH_H
#define LML_API_PROGRAM_PATH_H

extern const char program_path[];
extern const char program_path_from_library[]; /* relative to the folder of the shared one */

#endif
