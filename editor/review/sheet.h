/* A report, part under part. It must go when the review has a new one. */
#pragma once

#include <gtk/gtk.h>

#include "review/review.h"

GtkWidget *ed_sheet_new(EdReview *review);
