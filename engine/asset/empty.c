typedef int sw_empty_asset;
