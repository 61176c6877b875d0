mod permanent;
