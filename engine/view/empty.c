typedef int sw_empty_view;
