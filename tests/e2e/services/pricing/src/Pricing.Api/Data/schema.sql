create table if not exists price_lists (
    id uuid primary key default gen_random_uuid(),
    code text not null unique,
    name text not null,
    currency char(3) not null,
    archived boolean not null default false,
    version integer not null default 1
);

create table if not exists prices (
    price_list_id uuid not null references price_lists on delete cascade,
    sku text not null,
    amount numeric(12, 2) not null,
    primary key (price_list_id, sku)
);
