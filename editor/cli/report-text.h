/* A rehearsal's report for people. */
#pragma once

#include "cli/source.h"
#include "core/rehearsal/report.h"

/* `switches` are the further options that playing one of its runs needs. */
void cli_print_report(const RhReport *report, const CliSource *source, const char *switches);
