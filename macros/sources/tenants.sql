{#-
    Erasures and opt-outs are hashes that have the tenant in them, so none can follow it to another name. This stops if
    a tenant has left a stored day, and another has gained most of the values that it lost. `staged` has the new day values.
-#}
{% macro _check_tenants_keep_names(staged, settings) %}
    {% if identity_resolution._is_trial() or not load_relation(this) or 'tenant' not in identity_resolution._lowered_columns(this) %}
        {% do return(none) %}
    {% endif %}
    {% set opt_outs = identity_resolution._existing(identity_resolution._node_id('int_identity__opt_outs')) or identity_resolution._beside('int_identity__opt_outs') %}
    {% if not (identity_resolution._has_erasures() or (opt_outs and run_query('select 1 as found from ' ~ opt_outs ~ ' limit 1') | length)) %}
        {% do return(none) %}
    {% endif %}
    {% set sides %}
        (
            {%- for rows, is_new in [(this, 'false'), (staged, 'true')] %}
            select tenant, source_name, load_day, given_type, coalesce({{ identity_resolution._raw_column() }}, alias) as written, erased_by, {{ is_new }} as is_new
            from {{ rows }}
            where tenant is not null and source_name <> '' and ({{ identity_resolution._plan().replaced or 'true' }})
            {{ 'union all' if loop.first }}
            {%- endfor %}
        ) as sides
    {% endset %}
    {% set is_new, is_old = identity_resolution._any('is_new'), identity_resolution._any('not is_new') %}
    {% set leavers = run_query('select distinct tenant from ' ~ sides ~ ' group by tenant, source_name, load_day having not ' ~ is_new).columns[0].values() | list %}
    {% set moves %}
        with changes as (
            select tenant, given_type, written, {{ is_new }} as is_gained from {{ sides }}
            where written is not null and erased_by is null
            group by tenant, given_type, written
            having not ({{ is_new }} and {{ is_old }})
        ),

        lost as (
            select *, count(*) over (partition by tenant) as lost_count from changes
            where not is_gained and {{ identity_resolution._is_one_of_texts('tenant', leavers) }}
        )

        select lost.tenant as old_name, gained.tenant as new_name
        from lost
        inner join changes as gained on lost.given_type = gained.given_type and lost.written = gained.written and gained.is_gained
        group by lost.tenant, gained.tenant
        having 2 * count(*) > min(lost.lost_count)
        order by 1, 2
    {% endset %}
    {% set renames = {} %}
    {% for old, new in (run_query(moves) if leavers else []) if 'tenant ' ~ old not in settings.accept_loss %}
        {% do renames.setdefault('tenant ' ~ old, [old, new]) %}
    {% endfor %}
    {% if renames %}
        {% set old, new = renames.values() | first %}
        {% do identity_resolution._fail(
            'the tenant ' ~ identity_resolution._shown(old) ~ ' seems to be renamed to ' ~ identity_resolution._shown(new) ~ ', where its erasures and opt-outs would not hold. '
            ~ 'Make tenant an expression that gives the old name, in each source. If it has none, or its rows were never its own, '
            ~ identity_resolution._how_to_accept_loss(*renames)
        ) %}
    {% endif %}
{% endmacro %}
